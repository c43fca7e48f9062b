package dev.coyield;

import dev.coyield.engine.BaseJob;
import dev.coyield.engine.BaseScope;
import dev.coyield.engine.Stateful;
import dev.coyield.snapshot.Shells;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How saves store the API's objects and classes. Every tag and name here is part of the format. */
final class SnapshotShells implements Shells {
  static final Shells INSTANCE = new SnapshotShells();

  private static final Map<String, Class<?>> CLASSES =
      Map.ofEntries(
          Map.entry("@AsyncGenerator", AsyncGenerator.class),
          Map.entry("@Awaitable", Awaitable.class),
          Map.entry("@Channel", Channel.class),
          Map.entry("@ChannelClosedException", ChannelClosedException.class),
          Map.entry("@Effect", Co.Effect.class),
          Map.entry("@Generator", Generator.class),
          Map.entry("@Hold", Scope.Hold.class),
          Map.entry("@Job", Job.class),
          Map.entry("@Permit", Permits.Permit.class),
          Map.entry("@Permits", Permits.class),
          Map.entry("@Phase", Phase.class),
          Map.entry("@Routine", Routine.class),
          Map.entry("@RoutineTimeoutException", RoutineTimeoutException.class),
          Map.entry("@Scope", Scope.class),
          Map.entry("@Signal", Signal.class),
          Map.entry("@SnapshotException", SnapshotException.class),
          Map.entry("@State", Job.State.class),
          Map.entry("@Wait", Wait.class),
          Map.entry("@Winner", Routine.Winner.class));

  private SnapshotShells() {}

  @Override
  public @Nullable Stateful blank(String tag) {
    return Blanks.of(tag);
  }

  @Override
  public @Nullable Parts partsOfValue(Object value) {
    if (value instanceof Waits.Time time) {
      return new Parts("Wait.seconds", time.nanos(), time.real());
    } else if (value instanceof Waits.Frames frames) {
      return new Parts("Wait.frames", frames.count());
    } else if (value instanceof Waits.Every every) {
      return new Parts("Wait.every", every.periodNanos());
    } else if (value instanceof Waits.NextPass pass) {
      return new Parts("Wait.phase", pass.name());
    } else if (value instanceof Phase phase) {
      return new Parts("Phase", phase.name());
    } else if (value instanceof Job.State state) {
      return new Parts("Job.State", state.name());
    } else if (value instanceof Routine.Winner<?> winner) {
      return new Parts("Winner", winner.index(), winner.value());
    }
    return null;
  }

  @Override
  public Parts partsOfShell(Object shell) {
    if (shell instanceof Job<?> job) {
      return new Parts("Job", job.jobName());
    } else if (shell instanceof Channel<?> channel) {
      return new Parts("Channel", channel.capacity);
    } else if (shell instanceof Permits permits) {
      return new Parts("Permits", permits.count);
    } else if (shell instanceof Permits.Permit) {
      return new Parts("Permit");
    } else if (shell instanceof Co.Effect) {
      return new Parts("Effect");
    } else if (shell instanceof Scope.Hold) {
      return new Parts("Hold");
    }
    return new Parts(shell instanceof Signal ? "Signal" : "Scope");
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public Object make(Parts parts) {
    @Nullable Object[] values = parts.values();
    return switch (parts.tag()) {
      case "Wait.seconds" -> new Waits.Time((Long) values[0], (Boolean) values[1]);
      case "Wait.frames" -> new Waits.Frames((Integer) values[0]);
      case "Wait.every" -> new Waits.Every((Double) values[0]);
      case "Wait.phase" -> named(Waits.NextPass.values(), values[0]);
      case "Phase" -> named(Phase.values(), values[0]);
      case "Job.State" -> named(Job.State.values(), values[0]);
      case "Winner" -> new Routine.Winner<>((Integer) values[0], values[1]);
      case "Job" -> newJob((String) Objects.requireNonNull(values[0]));
      case "Channel" -> new Channel<>((Integer) values[0]);
      case "Permits" -> new Permits((Integer) values[0]);
      case "Permit" -> new Permits.Permit();
      case "Effect" -> new Co.Effect();
      case "Hold" -> new Scope.Hold();
      case "Signal" -> new Signal<>();
      case "Scope" -> newScope();
      default -> throw new IllegalArgumentException(parts.tag());
    };
  }

  /** Unlike {@code valueOf} it needs no reflection, which a shrinker would break. */
  private static Enum<?> named(Enum<?>[] constants, @Nullable Object name) {
    for (Enum<?> constant : constants) {
      if (constant.name().equals(name)) {
        return constant;
      }
    }
    throw new IllegalArgumentException(String.valueOf(name));
  }

  @Override
  public BaseScope newScope() {
    return new InnerScope();
  }

  @Override
  public BaseJob newJob(String name) {
    return new Job<>(name);
  }

  @Override
  public String nameOf(BaseJob job) {
    return ((Job<?>) job).jobName();
  }

  @Override
  @SuppressWarnings("NullAway") // They take a null message, as any exception does.
  public @Nullable Throwable newException(Class<?> type, @Nullable String message) {
    if (type == RoutineTimeoutException.class) {
      return new RoutineTimeoutException(message);
    } else if (type == ChannelClosedException.class) {
      return new ChannelClosedException(message);
    }
    return type == SnapshotException.class ? new SnapshotException(message) : null;
  }

  @Override
  public Map<String, Class<?>> classes() {
    return CLASSES;
  }
}
