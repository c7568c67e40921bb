package dev.espalier;

import java.util.Collections;
import java.util.List;

/**
 * Bounds on what one document, sample, schema file or fragment may ask of memory and time. Passing one throws a
 * {@link LimitException}.
 *
 * @param maxNesting how deep elements may nest; 1,000 by default
 * @param maxValueSize the size of one value or tag, in characters or bytes as stored; 256 Mi by default
 * @param maxAttributes attributes and namespace declarations on one element; 10,000 by default
 * @param maxNames distinct names and namespaces in one document, of which those of a schema may go uncounted; 30,000 by default
 * @param maxDigits digits in a number; 1,000 by default
 * @param maxAmplification how many times its own size a document may grow through entities, beyond an allowance of a
 *     million characters; 10 by default
 */
public record ReadLimits(
        int maxNesting, int maxValueSize, int maxAttributes, int maxNames, int maxDigits, int maxAmplification) {
    /** The limits that apply unless others are given. */
    public static final ReadLimits DEFAULT = new ReadLimits(1_000, 256 << 20, 10_000, 30_000, 1_000, 10);

    /** Checks that every limit is positive, and that a value of the largest size fits an array. */
    public ReadLimits {
        if (Collections.min(List.of(maxNesting, maxValueSize, maxAttributes, maxNames, maxDigits, maxAmplification))
                < 1) {
            throw new IllegalArgumentException("Every read limit must be at least 1");
        }
        if (maxValueSize > 1 << 30) {
            throw new IllegalArgumentException("maxValueSize can be at most " + (1 << 30));
        }
    }

    /** Returns these limits with another {@link #maxNesting()}. */
    public ReadLimits withMaxNesting(int limit) {
        return new ReadLimits(limit, maxValueSize, maxAttributes, maxNames, maxDigits, maxAmplification);
    }

    /** Returns these limits with another {@link #maxValueSize()}. */
    public ReadLimits withMaxValueSize(int limit) {
        return new ReadLimits(maxNesting, limit, maxAttributes, maxNames, maxDigits, maxAmplification);
    }

    /** Returns these limits with another {@link #maxAttributes()}. */
    public ReadLimits withMaxAttributes(int limit) {
        return new ReadLimits(maxNesting, maxValueSize, limit, maxNames, maxDigits, maxAmplification);
    }

    /** Returns these limits with another {@link #maxNames()}. */
    public ReadLimits withMaxNames(int limit) {
        return new ReadLimits(maxNesting, maxValueSize, maxAttributes, limit, maxDigits, maxAmplification);
    }

    /** Returns these limits with another {@link #maxDigits()}. */
    public ReadLimits withMaxDigits(int limit) {
        return new ReadLimits(maxNesting, maxValueSize, maxAttributes, maxNames, limit, maxAmplification);
    }

    /** Returns these limits with another {@link #maxAmplification()}. */
    public ReadLimits withMaxAmplification(int limit) {
        return new ReadLimits(maxNesting, maxValueSize, maxAttributes, maxNames, maxDigits, limit);
    }
}
