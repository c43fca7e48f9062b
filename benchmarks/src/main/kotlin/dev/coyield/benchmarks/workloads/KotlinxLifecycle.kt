@file:JvmName("KotlinxLifecycle")

package dev.coyield.benchmarks.workloads

import kotlinx.coroutines.CoroutineScope
import kotlinx.coroutines.CoroutineStart.UNDISPATCHED
import kotlinx.coroutines.Job
import kotlinx.coroutines.delay
import kotlinx.coroutines.launch
import kotlinx.coroutines.test.UnconfinedTestDispatcher
import kotlinx.coroutines.yield

/** As [CoyieldLifecycle.startAwaitFinish]. The child is a suspend function, not a second job. */
fun awaitingFrames(jobs: Int): Trial {
  val frames = FrameDispatcher()
  return startAwaitFinish(jobs, frames) { awaitingChild(frames, it) }
}

/** As [awaitingFrames], with `yield()` for the child's wait. */
fun yielding(jobs: Int): Trial = startAwaitFinish(jobs, FrameDispatcher()) { yieldingChild(it) }

private inline fun startAwaitFinish(
  jobs: Int,
  frames: FrameDispatcher,
  crossinline child: suspend (Int) -> Int,
): Trial {
  val scope = CoroutineScope(frames)
  return Trial {
    var total = 0L
    repeat(jobs) { number ->
      scope.launch(start = UNDISPATCHED) {
        val result = child(number)
        total += result
      }
    }
    frames.runFrame()
    Trial.expect(jobs * (jobs + 1L) / 2, total)
    jobs.toLong()
  }
}

/** As [CoyieldLifecycle.awaitChildren], with `yield()` for the child's wait. */
fun awaitChildren(jobs: Int): Trial {
  val frames = FrameDispatcher()
  var total = 0L
  repeat(jobs) { number ->
    CoroutineScope(frames).launch(start = UNDISPATCHED) {
      while (true) {
        val result = yieldingChild(number)
        total += result
      }
    }
  }
  return Trial {
    total = 0
    frames.runFrame()
    Trial.expect(jobs * (jobs + 1L) / 2, total)
    jobs.toLong()
  }
}

private suspend fun awaitingChild(frames: FrameDispatcher, number: Int): Int {
  frames.awaitFrame()
  return number + 1
}

private suspend fun yieldingChild(number: Int): Int {
  yield()
  return number + 1
}

/** As [CoyieldLifecycle.stopSleepers]. Unconfined, a job has cleaned up when `cancel` returns. */
@OptIn(kotlinx.coroutines.ExperimentalCoroutinesApi::class)
fun stopSleepers(jobs: Int): Trial =
  object : Trial {
    private val scope = CoroutineScope(UnconfinedTestDispatcher())
    private val sleepers = ArrayList<Job>()
    private var total = 0L

    override fun prepare() {
      total = 0
      sleepers.clear()
      repeat(jobs) { number ->
        sleepers +=
          scope.launch {
            try {
              delay(1000L * (1 + number % 60))
            } finally {
              total++
            }
          }
      }
    }

    override fun round(): Long {
      sleepers.forEach { it.cancel() }
      Trial.expect(jobs.toLong(), total)
      return jobs.toLong()
    }
  }
