package dev.espalier.cli;

import dev.espalier.ReadLimits;
import picocli.CommandLine.Option;

/** The {@link ReadLimits} as options. */
final class ReadLimitOptions {
    @Option(
            names = "--max-nesting",
            paramLabel = "N",
            converter = Positive.class,
            description = "How deep a document may nest (${DEFAULT-VALUE}).")
    private int maxNesting = ReadLimits.DEFAULT.maxNesting();

    @Option(
            names = "--max-value-size",
            paramLabel = "N",
            converter = Positive.class,
            description = "Characters in one value (${DEFAULT-VALUE}).")
    private int maxValueSize = ReadLimits.DEFAULT.maxValueSize();

    @Option(
            names = "--max-attributes",
            paramLabel = "N",
            converter = Positive.class,
            description = "Attributes on one element (${DEFAULT-VALUE}).")
    private int maxAttributes = ReadLimits.DEFAULT.maxAttributes();

    @Option(
            names = "--max-names",
            paramLabel = "N",
            converter = Positive.class,
            description = "Distinct names in a document (${DEFAULT-VALUE}).")
    private int maxNames = ReadLimits.DEFAULT.maxNames();

    @Option(
            names = "--max-digits",
            paramLabel = "N",
            converter = Positive.class,
            description = "Digits in a number (${DEFAULT-VALUE}).")
    private int maxDigits = ReadLimits.DEFAULT.maxDigits();

    @Option(
            names = "--max-amplification",
            paramLabel = "N",
            converter = Positive.class,
            description = "Times its size that entities may grow a document (${DEFAULT-VALUE}).")
    private int maxAmplification = ReadLimits.DEFAULT.maxAmplification();

    ReadLimits limits() {
        return new ReadLimits(maxNesting, maxValueSize, maxAttributes, maxNames, maxDigits, maxAmplification);
    }
}
