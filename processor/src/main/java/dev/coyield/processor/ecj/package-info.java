/**
 * The adapter for Eclipse's compiler, in the IDE and in batch. ecj shows no method body to a
 * processor, so a nested javac compiles each file with coroutines again, and its linked classes
 * take the place of ecj's. Nothing outside this package touches ecj.
 */
@NullMarked
package dev.coyield.processor.ecj;

import org.jspecify.annotations.NullMarked;
