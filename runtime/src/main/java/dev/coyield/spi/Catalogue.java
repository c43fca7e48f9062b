package dev.coyield.spi;

import dev.coyield.spi.save.BaseCatalogue;

/** The superclass of a generated class that has saveable coroutines. */
public abstract class Catalogue extends BaseCatalogue {
  /** Makes this the instance of its class. */
  protected Catalogue() {}
}
