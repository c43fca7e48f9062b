package dev.coyield;

import java.util.NoSuchElementException;

/** Thrown by awaiting {@link Channel#receive} when the channel is closed and empty. */
public final class ChannelClosedException extends NoSuchElementException {
  private static final long serialVersionUID = 1;

  /** Creates the exception with a message. */
  public ChannelClosedException(String message) {
    super(message);
  }
}
