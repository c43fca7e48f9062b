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

/** The obvious tree walk, in which each element passes through every level above it. */
fun inOrderByYieldAll(tree: Tree): Sequence<Tree> = sequence {
  tree.left()?.let { yieldAll(inOrderByYieldAll(it)) }
  yield(tree)
  tree.right()?.let { yieldAll(inOrderByYieldAll(it)) }
}

/** The fast tree walk. It descends on the thread's stack, so a deep tree needs a large one. */
fun inOrderByRecursion(tree: Tree): Sequence<Tree> = sequence { visit(tree) }

private suspend fun SequenceScope<Tree>.visit(tree: Tree) {
  tree.left()?.let { visit(it) }
  yield(tree)
  tree.right()?.let { visit(it) }
}
