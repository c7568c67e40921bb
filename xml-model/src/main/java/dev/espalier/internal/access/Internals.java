package dev.espalier.internal.access;

import dev.espalier.Group;
import dev.espalier.internal.cells.CellTable;
import dev.espalier.internal.layout.Plan;
import dev.espalier.internal.path.PathResolver;
import dev.espalier.rows.RowBatch;
import dev.espalier.schema.HierarchicalSchema;
import dev.espalier.schema.SourceKind;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reaches the private parts of public types, which Java cannot show to some modules and hide from users. */
public final class Internals {
    private static final VarHandle PLAN;
    private static final VarHandle CELLS;
    private static final MethodHandle NEW_BATCH;

    static {
        try {
            var schema = MethodHandles.privateLookupIn(HierarchicalSchema.class, MethodHandles.lookup());
            var batch = MethodHandles.privateLookupIn(RowBatch.class, MethodHandles.lookup());
            PLAN = schema.findVarHandle(HierarchicalSchema.class, "plan", Plan.class);
            CELLS = batch.findVarHandle(RowBatch.class, "cells", CellTable.class);
            NEW_BATCH = batch.findConstructor(
                    RowBatch.class, MethodType.methodType(void.class, Group.class, CellTable.class));
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    private Internals() {}

    /** Returns a schema's layout. */
    public static Plan plan(HierarchicalSchema schema) {
        return (Plan) PLAN.get(schema);
    }

    /** Returns a resolver for paths that are read from documents, with a schema or without. */
    public static PathResolver resolver(@Nullable HierarchicalSchema schema, Map<String, String> prefixes) {
        boolean isInferred = schema != null
                && (schema.sourceKind() == SourceKind.XML_SAMPLES || schema.sourceKind() == SourceKind.JSON_SAMPLES);
        return PathResolver.forReading(schema == null ? null : plan(schema).graph(), isInferred, prefixes);
    }

    /** Returns a batch's storage. */
    public static CellTable cells(RowBatch batch) {
        return (CellTable) CELLS.get(batch);
    }

    /** Wraps cells that have the types of a group's columns. */
    public static RowBatch batch(Group group, CellTable cells) {
        try {
            return (RowBatch) NEW_BATCH.invokeExact(group, cells);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
    }
}
