package dev.coyield.processor.move;

import java.util.List;

/**
 * What javac made of a coroutine as the user wrote it. Moved code should look the same to tools.
 *
 * @param lines its table of lines, in the order of the code. It is empty under {@code -g:none}
 * @param classes the names of the local and anonymous classes that it declared directly
 */
public record Original(List<Integer> lines, List<String> classes) {}
