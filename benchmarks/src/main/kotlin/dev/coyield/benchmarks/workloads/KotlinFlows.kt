@file:JvmName("KotlinFlows")

package dev.coyield.benchmarks.workloads

import kotlinx.coroutines.flow.filter
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.flow.map
import kotlinx.coroutines.runBlocking

/** The peer of [Pipeline]. The nullable type keeps Kotlin from boxing the numbers again. */
fun sum(numbers: Array<Int?>): Long = runBlocking {
  var sum = 0L
  flow { for (number in numbers) emit(number) }
    .map { numbers[numbers.size - 1 - it!!] }
    .filter { it!! > 0 }
    .collect { sum += it!! }
  sum
}
