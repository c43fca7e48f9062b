package dev.coyield.benchmarks.workloads

import kotlin.coroutines.CoroutineContext
import kotlin.coroutines.resume
import kotlinx.coroutines.CancellableContinuation
import kotlinx.coroutines.CoroutineDispatcher
import kotlinx.coroutines.suspendCancellableCoroutine

/** What a game writes to run kotlinx.coroutines on its own thread. It has no locks. */
internal class FrameDispatcher : CoroutineDispatcher() {
  private val tasks = ArrayDeque<Runnable>()
  private val frameWaiters = ArrayDeque<CancellableContinuation<Unit>>()

  override fun dispatch(context: CoroutineContext, block: Runnable) = tasks.addLast(block)

  /** The usual way to wait for a frame, which can be cancelled as a coyield wait can. */
  suspend fun awaitFrame(): Unit = suspendCancellableCoroutine { frameWaiters.addLast(it) }

  /** What is dispatched during a frame runs in the next, so `yield()` waits for a frame too. */
  fun runFrame() {
    repeat(frameWaiters.size) { frameWaiters.removeFirst().resume(Unit) }
    repeat(tasks.size) { tasks.removeFirst().run() }
  }
}
