package dev.espalier.parse.internal.views;

import static java.util.Objects.requireNonNull;

import dev.espalier.internal.scratch.RecordPacker;
import dev.espalier.internal.scratch.RecordUnpacker;
import dev.espalier.internal.text.Chars;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes one block of waiting rows and reads it back. What is finished goes into the block. What is not belongs to the
 * few elements that are open, and stays in memory, where the block refers to it.
 */
final class BacklogPacker {
    private static final int ABSENT = 0;
    private static final int AS_BEFORE = 1;
    private static final int WRITTEN = 2;
    private static final int FIRST_KEPT = 3;

    private static final int HAS_TEXT = 1;
    private static final int IS_BAD = 2;

    private final ViewTable table;
    private final String source;
    private final List<Object> kept = new ArrayList<>();
    private final Chars chars = new Chars();
    private int rowCount;

    BacklogPacker(ViewTable table, String source) {
        this.table = table;
        this.source = source;
    }

    @SuppressWarnings("ReferenceEquality")
    Function<RecordUnpacker, Queue<HeldRow>> pack(Queue<HeldRow> rows, RecordPacker block) {
        IdentityHashMap<Object, Integer> indexes = new IdentityHashMap<>();
        @Nullable MatchScope[] before = new MatchScope[table.levels.length];
        for (HeldRow row : rows) {
            if (row.condition.fails()) {
                continue;
            }
            rowCount++;
            block.number(keep(row.condition.reduced(), indexes));
            for (int i = 0; i < before.length; i++) {
                MatchScope scope = row.scopes[i];
                if (scope == null || scope == before[i]) {
                    block.number(scope == null ? ABSENT : AS_BEFORE);
                } else if (scope.open) {
                    block.number(FIRST_KEPT + (long) keep(scope, indexes));
                } else {
                    write(scope, block.number(WRITTEN));
                }
            }
            before = row.scopes;
        }
        return this::unpack;
    }

    private int keep(Object unfinished, Map<Object, Integer> indexes) {
        return indexes.computeIfAbsent(unfinished, first -> {
            kept.add(first);
            return kept.size() - 1;
        });
    }

    private void write(MatchScope scope, RecordPacker block) {
        for (MatchCell cell : scope.cells) {
            int size = cell == null ? 0 : cell.size();
            block.number(size);
            for (int i = 0; i < size; i++) {
                write(requireNonNull(cell).get(i), block);
            }
        }
    }

    private void write(Match match, RecordPacker block) {
        block.number((match.hasText() ? HAS_TEXT : 0) | (match.bad ? IS_BAD : 0))
                .number(match.line)
                .number(match.column);
        if (match.hasText()) {
            block.text(match.text(chars));
        }
        if (match.nested != null) {
            write(match.nested, block);
        }
    }

    private Queue<HeldRow> unpack(RecordUnpacker block) {
        Queue<HeldRow> rows = new ArrayDeque<>(rowCount);
        @Nullable MatchScope[] before = new MatchScope[table.levels.length];
        while (rows.size() < rowCount) {
            Condition condition = (Condition) kept.get((int) block.number());
            @Nullable MatchScope[] scopes = new MatchScope[before.length];
            for (int i = 0; i < scopes.length; i++) {
                int code = (int) block.number();
                scopes[i] = switch (code) {
                    case ABSENT -> null;
                    case AS_BEFORE -> before[i];
                    case WRITTEN -> readScope(table.levels[i], block);
                    default -> (MatchScope) kept.get(code - FIRST_KEPT);
                };
            }
            rows.add(new HeldRow(condition, scopes));
            before = scopes;
        }
        return rows;
    }

    private MatchScope readScope(PathLevel level, RecordUnpacker block) {
        MatchScope scope = new MatchScope(level, source);
        scope.open = false;
        for (PathTarget target : level.targets) {
            for (long left = block.number(); left > 0; left--) {
                scope.cell(target).add(readMatch(scope.cell(target), block));
            }
        }
        return scope;
    }

    private Match readMatch(MatchCell cell, RecordUnpacker block) {
        long parts = block.number();
        Match match = new Match(cell, Condition.TRUE);
        match.bad = (parts & IS_BAD) != 0;
        match.line = block.number();
        match.column = block.number();
        if ((parts & HAS_TEXT) != 0) {
            char[] text = block.characters();
            match.startText();
            match.append(chars.set(text, 0, text.length));
        }
        ViewTable nested = cell.target.nested();
        match.nested = nested == null ? null : readScope(nested.levels[0], block);
        return match;
    }
}
