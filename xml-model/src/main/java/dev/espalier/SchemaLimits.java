package dev.espalier;

import java.util.Collections;
import java.util.List;

/**
 * Bounds on the size of a schema. No schema over its limits can exist: making one throws a {@link LimitException}.
 *
 * @param maxElements the most distinct element declarations reachable from the root; 9,999 by default
 * @param maxFields the most data columns over all groups; 10,000 by default
 * @param maxGroups the most groups; 500 by default
 * @param maxDepth the longest chain of elements from the root, a recursive cycle counting once; 20 by default
 * @param warnPorts a schema with more columns than this, generated ones included, and more groups than {@code
 *     warnGroups} carries a warning; 5,000 by default
 * @param warnGroups see {@code warnPorts}; 100 by default
 */
public record SchemaLimits(int maxElements, int maxFields, int maxGroups, int maxDepth, int warnPorts, int warnGroups) {
    /** The limits that apply unless others are given. */
    public static final SchemaLimits DEFAULT = new SchemaLimits(9_999, 10_000, 500, 20, 5_000, 100);

    /** Checks that every limit is positive. */
    public SchemaLimits {
        if (Collections.min(List.of(maxElements, maxFields, maxGroups, maxDepth, warnPorts, warnGroups)) < 1) {
            throw new IllegalArgumentException("Every schema limit must be at least 1");
        }
    }

    /** Returns these limits with another {@link #maxElements()}. */
    public SchemaLimits withMaxElements(int limit) {
        return new SchemaLimits(limit, maxFields, maxGroups, maxDepth, warnPorts, warnGroups);
    }

    /** Returns these limits with another {@link #maxFields()}. */
    public SchemaLimits withMaxFields(int limit) {
        return new SchemaLimits(maxElements, limit, maxGroups, maxDepth, warnPorts, warnGroups);
    }

    /** Returns these limits with another {@link #maxGroups()}. */
    public SchemaLimits withMaxGroups(int limit) {
        return new SchemaLimits(maxElements, maxFields, limit, maxDepth, warnPorts, warnGroups);
    }

    /** Returns these limits with another {@link #maxDepth()}. */
    public SchemaLimits withMaxDepth(int limit) {
        return new SchemaLimits(maxElements, maxFields, maxGroups, limit, warnPorts, warnGroups);
    }

    /** Returns these limits, warning when a schema has both more ports and more groups than given. */
    public SchemaLimits withWarningOver(int ports, int groups) {
        return new SchemaLimits(maxElements, maxFields, maxGroups, maxDepth, ports, groups);
    }
}
