package dev.espalier.parse.internal.split;

import dev.espalier.EspalierException;
import dev.espalier.internal.input.SplitInput;
import dev.espalier.internal.tokenizer.Splicer;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.parse.internal.run.Batches;
import dev.espalier.parse.internal.run.Pass;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a run of sibling records, read on a guess at where one begins. They count only if it turns out right. */
final class Chunk {
    private final Pass pass;
    private final Divisible.Part part;
    private final SplitInput input;
    private final Splicer splicer;
    private final Splicer.Mark start;
    private Splicer.Mark end;
    private Supplier<String> envelopeAtEnd;

    private Chunk(Pass pass, Divisible.Part part, SplitInput input) {
        this.pass = pass;
        this.part = part;
        this.input = input;
        this.splicer = input.splicer();
        this.envelopeAtEnd = input.envelopeTags();
        this.start = splicer.mark();
        this.end = start;
    }

    /**
     * Reads records from an offset until a length is covered, or something else than a record comes. Returns null if
     * there is no whole record: the sequential reader will meet any problem in its turn.
     */
    static @Nullable Chunk read(
            Pass whole, SplitInput document, Guess guess, long offset, long length, BooleanSupplier unwanted) {
        if (unwanted.getAsBoolean()) {
            return null;
        }
        Pass pass = whole.forPart();
        try {
            SplitInput input = document.readFrom(offset, guess.context());
            try (DocumentReader reader = input.reader();
                    Divisible.Part part = guess.parent().start(pass, reader)) {
                Chunk chunk = new Chunk(pass, part, input);
                chunk.readRecords(length, unwanted);
                return chunk.length() > 0 ? chunk : null;
            }
        } catch (EspalierException unreadable) {
            return null;
        }
    }

    private void readRecords(long length, BooleanSupplier unwanted) {
        long tooFar = start.offset()
                + length
                + (long) Guess.LONGEST_RECORD * pass.settings().chunkBytes();
        try {
            while (length() < length && !unwanted.getAsBoolean() && splicer.readUpTo() < tooFar + Guess.READ_AHEAD) {
                boolean afterRecord = part.advance();
                if (!splicer.isUsable()) {
                    end = start;
                    return;
                } else if (afterRecord) {
                    end = splicer.mark();
                    envelopeAtEnd = input.envelopeTags();
                }
                pass.batches().holdReady();
            }
        } catch (EspalierException noRecord) {
            // Between records this is just the end of the run, as at their parent's end tag.
        }
    }

    /** Returns the number of bytes that the records take. */
    long length() {
        return end.offset() - start.offset();
    }

    /** Adds the records to a machine that has stopped exactly where they begin, and returns whether it could. */
    boolean handOver(SplitInput document, Pass whole) {
        if (!part.fits()
                || !envelopeAtEnd.get().equals(document.envelopeTags().get())
                || !document.splicer().jump(splicer, start, end)) {
            return false;
        }
        pass.batches().finish();
        List<Batches.Ready> batches = Stream.generate(pass.batches()::poll)
                .takeWhile(Objects::nonNull)
                .toList();
        part.handOver(batches);
        whole.batches().flushAll();
        batches.forEach(whole.batches()::add);
        pass.problems().ignored().forEach(whole.problems()::ignore);
        return true;
    }
}
