package dev.coyield;

import dev.coyield.snapshot.ApiTypes;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How saves store the API's objects and classes. Every tag and name here is part of the format. */
final class SnapshotTypes implements ApiTypes {
  static final ApiTypes INSTANCE = new SnapshotTypes();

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

  private SnapshotTypes() {}

  @Override
  public @Nullable Parts partsOf(Object value) {
    if (value instanceof Job<?> job) {
      return new Parts("Job", job.jobName());
    } else if (value instanceof Waits.Time time) {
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
    return partsOfShell(value);
  }

  private static @Nullable Parts partsOfShell(Object shell) {
    if (shell instanceof Channel<?> channel) {
      return new Parts("Channel", channel.capacity);
    } else if (shell instanceof Permits permits) {
      return new Parts("Permits", permits.count);
    } else if (shell instanceof Permits.Permit) {
      return new Parts("Permit");
    } else if (shell instanceof Co.Effect) {
      return new Parts("Effect");
    } else if (shell instanceof Scope.Hold) {
      return new Parts("Hold");
    } else if (shell instanceof Signal) {
      return new Parts("Signal");
    }
    return shell instanceof Scope ? new Parts("Scope") : null;
  }

  @Override
  @SuppressWarnings("NullAway") // A null is damage, and throws as another class would.
  public @Nullable Object make(Parts parts) {
    Object[] values = parts.values();
    return switch (parts.tag()) {
      case "Wait.seconds" -> new Waits.Time((Long) values[0], (Boolean) values[1]);
      case "Wait.frames" -> new Waits.Frames((Integer) values[0]);
      case "Wait.every" -> new Waits.Every((Double) values[0]);
      case "Wait.phase" -> named(Waits.NextPass.values(), values[0]);
      case "Phase" -> named(Phase.values(), values[0]);
      case "Job.State" -> named(Job.State.values(), values[0]);
      case "Winner" -> new Routine.Winner<>((Integer) values[0], values[1]);
      case "Job" -> new Job<>((String) Objects.requireNonNull(values[0]));
      case "Channel" -> new Channel<>((Integer) values[0]);
      case "Permits" -> new Permits((Integer) values[0]);
      case "Permit" -> new Permits.Permit();
      case "Effect" -> new Co.Effect();
      case "Hold" -> new Scope.Hold();
      case "Signal" -> new Signal<>();
      case "Scope" -> new InnerScope();
      case "@ChannelClosedException" -> new ChannelClosedException((String) values[0]);
      case "@RoutineTimeoutException" -> new RoutineTimeoutException((String) values[0]);
      case "@SnapshotException" -> new SnapshotException((String) values[0]);
      default -> Blanks.of(parts.tag());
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
  public Map<String, Class<?>> classes() {
    return CLASSES;
  }
}
