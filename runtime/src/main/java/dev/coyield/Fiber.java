package dev.coyield;

import dev.coyield.engine.Frame;
import dev.coyield.engine.JobFiber;
import dev.coyield.engine.Timeline;

/** The superclass that {@link Job} was released with. API checkers count its loss as a break. */
abstract class Fiber extends JobFiber {
  Fiber() {}

  Fiber(Timeline scope, Frame routine) {
    super(scope, routine);
  }
}
