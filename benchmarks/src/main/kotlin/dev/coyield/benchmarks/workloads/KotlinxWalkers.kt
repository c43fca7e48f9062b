@file:JvmName("KotlinxWalkers")

package dev.coyield.benchmarks.workloads

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.launch
import kotlinx.coroutines.yield

/** A [Crowd] of coroutines that wait in `suspendCancellableCoroutine`. */
fun awaitingFrames(crowd: Crowd): Trial = start(crowd) { it.awaitFrame() }

/** A [Crowd] of coroutines that call `yield()`, the cheapest suspension that kotlinx has. */
fun yielding(crowd: Crowd): Trial = start(crowd) { yield() }

private inline fun start(crowd: Crowd, crossinline wait: suspend (FrameDispatcher) -> Unit): Trial {
  val frames = FrameDispatcher()
  val scope = CoroutineScope(frames)
  val positions = crowd.positions
  for (id in positions.indices) {
    when (crowd.kinds[id]) {
      1 -> scope.repeatForever { positions[id] += 1; wait(frames) }
      2 -> scope.repeatForever { positions[id] += 2; wait(frames) }
      3 -> scope.repeatForever { positions[id] += 3; wait(frames) }
      4 -> scope.repeatForever { positions[id] += 4; wait(frames) }
      5 -> scope.repeatForever { positions[id] += 5; wait(frames) }
      6 -> scope.repeatForever { positions[id] += 6; wait(frames) }
      7 -> scope.repeatForever { positions[id] += 7; wait(frames) }
      else -> scope.repeatForever { positions[id] += 8; wait(frames) }
    }
  }
  frames.runFrame()
  return crowd.steppedBy(frames::runFrame)
}

/** Being inline, it makes a class of its own for each use. */
private inline fun CoroutineScope.repeatForever(crossinline step: suspend () -> Unit) {
  launch { while (true) step() }
}
