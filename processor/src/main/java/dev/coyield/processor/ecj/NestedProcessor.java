package dev.coyield.processor.ecj;

import java.util.Map;
import java.util.function.Supplier;
import javax.annotation.processing.Processor;

/**
 * A new processor for one run of the nested javac.
 *
 * @param origins gives, after the run, the user's top-level class for each generated one, both by
 *     their names in class files
 */
public record NestedProcessor(Processor processor, Supplier<Map<String, String>> origins) {}
