@file:JvmName("KotlinSequences")

package dev.coyield.benchmarks.workloads

/** The peer of [NestedLoop]'s generators. */
fun table(rows: Int, columns: Int): Sequence<Int> = sequence {
  for (row in 0 until rows) {
    for (column in 0 until columns) {
      yield(row * column)
    }
  }
}

/** The fastest tree walk in Kotlin. It descends on the thread's stack, so a deep tree needs a large one. */
fun inOrderByRecursion(tree: Tree): Sequence<Tree> = sequence { visit(tree) }

private suspend fun SequenceScope<Tree>.visit(tree: Tree) {
  tree.left()?.let { visit(it) }
  yield(tree)
  tree.right()?.let { visit(it) }
}
