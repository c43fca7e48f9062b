@file:JvmName("KotlinxSleepers")
@file:OptIn(ExperimentalCoroutinesApi::class)

package dev.coyield.benchmarks.workloads

import kotlin.time.Duration.Companion.seconds
import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart.UNDISPATCHED
import kotlinx.coroutines.ExperimentalCoroutinesApi
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.test.StandardTestDispatcher

/**
 * Coroutines that take [Naps] with `delay`. The test dispatcher is kotlinx's only one whose clock
 * the caller moves, as a game must.
 */
fun start(naps: Naps): Trial {
  val dispatcher = StandardTestDispatcher()
  val scope = CoroutineScope(dispatcher)
  repeat(naps.sleepers) {
    scope.launch(start = UNDISPATCHED) { while (true) delay(naps.next().seconds) }
  }
  val clock = dispatcher.scheduler
  var frame = 0L
  return naps.steppedBy {
    clock.advanceTimeBy(++frame * 1000 / Naps.FRAMES_PER_SECOND - clock.currentTime)
    clock.runCurrent()
  }
}
