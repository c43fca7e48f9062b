package dev.coyield.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A combinator's result that is made of its parts' results, with their claims. */
public final class Bundle extends Claim {
  static final String TAG = "claim.bundle";

  private @Nullable Object result;
  private final List<Claim> claims;

  Bundle(@Nullable Object result, List<Claim> claims) {
    this.result = result;
    this.claims = claims;
  }

  /** Returns the outcome that stands for one value made of several results. */
  public static Claim of(
      @Nullable Object[] outcomes, Function<List<@Nullable Object>, Object> combine) {
    List<Object> values = new ArrayList<>(outcomes.length);
    List<Claim> claims = new ArrayList<>();
    for (Object outcome : outcomes) {
      values.add(outcome instanceof Claim claim ? claim.value() : outcome);
      if (outcome instanceof Claim claim) {
        claims.add(claim);
      }
    }
    return new Bundle(combine.apply(values), claims);
  }

  @Override
  protected @Nullable Object taken(Fiber fiber) {
    leaves().forEach(claim -> take(fiber, claim));
    return result;
  }

  @Override
  protected @Nullable Object value() {
    return result;
  }

  @Override
  protected void giveBack(BaseJob holder) {
    leaves().forEach(claim -> drop(holder, claim));
  }

  /** Lists the claims in it and in the bundles inside it, last first. */
  private List<Claim> leaves() {
    List<Claim> leaves = new ArrayList<>();
    List<Claim> work = new ArrayList<>(claims);
    while (!work.isEmpty()) {
      Claim claim = work.remove(work.size() - 1);
      if (claim instanceof Bundle inner) {
        work.addAll(inner.claims);
      } else {
        leaves.add(claim);
      }
    }
    return leaves;
  }

  @Override
  public boolean isOwn(int index) {
    return index == claims.size() && result instanceof List;
  }

  @Override
  public String tag() {
    return TAG;
  }

  @Override
  public @Nullable Object[] save() {
    List<Object> values = new ArrayList<>(claims);
    values.add(result);
    return values.toArray();
  }

  @Override
  public void load(@Nullable Object[] values) {
    result = values[values.length - 1];
    claims.clear();
    for (int i = 0; i < values.length - 1; i++) {
      claims.add((Claim) Objects.requireNonNull(values[i]));
    }
  }
}
