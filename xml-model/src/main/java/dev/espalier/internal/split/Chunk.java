package dev.espalier.internal.split;

import dev.espalier.EspalierException;
import dev.espalier.internal.input.SplitInput;
import dev.espalier.internal.tokenizer.Splicer;
import dev.espalier.internal.xml.DocumentReader;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run of sibling records, read on a guess at where one begins. They count only if it turns out right. */
final class Chunk {
    private final Divisible.Part part;
    private final SplitInput input;
    private final Splicer splicer;
    private final Splicer.Mark start;
    private Splicer.Mark end;
    private Supplier<String> envelopeAtEnd;

    private Chunk(Divisible.Part part, SplitInput input) {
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
    static @Nullable Chunk read(SplitInput document, Guess guess, long offset, long length, BooleanSupplier unwanted) {
        if (unwanted.getAsBoolean()) {
            return null;
        }
        try {
            SplitInput input = document.readFrom(offset, guess.context());
            try (DocumentReader reader = input.reader();
                    Divisible.Part part = guess.parent().start(reader)) {
                Chunk chunk = new Chunk(part, input);
                chunk.readRecords(length, guess.reach(), unwanted);
                return chunk.length() > 0 ? chunk : null;
            }
        } catch (EspalierException unreadable) {
            return null;
        }
    }

    private void readRecords(long length, long reach, BooleanSupplier unwanted) {
        long tooFar = start.offset() + length + reach;
        try {
            while (length() < length && !unwanted.getAsBoolean() && splicer.readUpTo() < tooFar) {
                boolean afterRecord = part.advance();
                if (!splicer.isUsable()) {
                    end = start;
                    return;
                } else if (afterRecord) {
                    end = splicer.mark();
                    envelopeAtEnd = input.envelopeTags();
                }
            }
        } catch (EspalierException noRecord) {
            // Between records this is just the end of the run, as at their parent's end tag.
        }
    }

    /** Returns the number of bytes that the records take. */
    long length() {
        return end.offset() - start.offset();
    }

    /** Adds the records to a reading that has stopped exactly where they begin, and returns whether it could. */
    boolean handOver(SplitInput document) {
        if (!part.fits()
                || !envelopeAtEnd.get().equals(document.envelopeTags().get())
                || !document.splicer().jump(splicer, start, end)) {
            return false;
        }
        part.handOver();
        return true;
    }
}
