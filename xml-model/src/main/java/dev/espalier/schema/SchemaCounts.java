package dev.espalier.schema;

import dev.espalier.SchemaLimits;

/**
 * The size of a schema, as its {@link SchemaLimits} count it.
 *
 * @param elements distinct element declarations reachable from the root
 * @param fields data columns over all groups
 * @param groups groups
 * @param depth the longest chain of elements from the root, a recursive cycle counting as one level
 * @param ports all columns, generated ones too
 */
public record SchemaCounts(int elements, int fields, int groups, int depth, int ports) {}
