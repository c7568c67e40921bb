package dev.espalier.internal.tokenizer;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * Finds the byte sequences that Aalto decodes although UTF-8 or XML forbids them: overlong forms, surrogates, code
 * points past U+10FFFF, U+FFFE and U+FFFF. It spoils the first one in Aalto's buffer, so that Aalto fails right there.
 */
final class StrictUtf8 {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int BLOCK = 4 * Long.BYTES;

    /** The bytes so far of a sequence that may yet turn out to be forbidden, or 0. */
    private int sequence;

    private @Nullable String fault;
    private long spoiled;

    /** Returns the cause of a failure at an offset, if the spoiled byte has been reached. Aalto's offsets wrap around. */
    @Nullable
    String causeAt(int offset) {
        return offset >= (int) spoiled ? fault : null;
    }

    /** Checks the next bytes of the document, in a buffer that starts at an offset. */
    void check(byte[] bytes, int from, int to, long offset) {
        for (int at = from; at < to && fault == null; at += BLOCK) {
            if (sequence != 0 || to - at <= BLOCK || (!isAscii(bytes, at) && mayStartFault(bytes, at))) {
                checkEach(bytes, at, Math.min(at + BLOCK, to), offset);
            }
        }
    }

    private static boolean isAscii(byte[] bytes, int at) {
        long all = (long) LONGS.get(bytes, at)
                | (long) LONGS.get(bytes, at + Long.BYTES)
                | (long) LONGS.get(bytes, at + 2 * Long.BYTES)
                | (long) LONGS.get(bytes, at + 3 * Long.BYTES);
        return (all & HIGH_BITS) == 0;
    }

    /** Looks at a block and the byte after it without a branch, as it runs for all of some texts. */
    private static boolean mayStartFault(byte[] bytes, int at) {
        long found = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            found |= suspects((long) LONGS.get(bytes, at + i), (long) LONGS.get(bytes, at + i + 1));
        }
        return (found & HIGH_BITS) != 0;
    }

    /**
     * Sets the high bit of each of eight bytes that may start a forbidden sequence, given the byte after each. Shifting by
     * n brings the nth bit from the left there.
     */
    private static long suspects(long first, long next) {
        long endsIn0Or1 = ~(first << 4 | first << 5 | first << 6);
        long endsIn0BeforeA0 = endsIn0Or1 & ~(first << 7 | next << 2);
        long endsInDOrFFromA0 = first << 4 & first << 5 & first << 7 & next << 2;
        long endsInDOrNextIsBe = ~(first << 6) | (next << 3 & next << 4 & next << 5 & next << 6);
        long ofTwo = ~(first << 3) & endsIn0Or1;
        long ofThree = endsIn0BeforeA0 | (endsInDOrFFromA0 & endsInDOrNextIsBe);
        long ofFour = first << 4 | first << 5 | (endsIn0BeforeA0 & ~(next << 3));
        return first & first << 1 & either(first << 2, either(first << 3, ofFour, ofThree), ofTwo);
    }

    private static long either(long bits, long whereSet, long whereClear) {
        return (bits & whereSet) | (~bits & whereClear);
    }

    private void checkEach(byte[] bytes, int from, int to, long offset) {
        int seen = sequence;
        for (int i = from; i < to; i++) {
            if (seen != 0 || (bytes[i] & 0xFF) >= 0xC0) {
                seen = seen << 8 | (bytes[i] & 0xFF);
                if (isForbidden(seen)) {
                    fault = seen > 0xFFFF ? Diagnosis.ILLEGAL_CHARACTER : Diagnosis.WRONG_BYTES;
                    bytes[i] = (byte) 0xFF;
                    spoiled = offset + i;
                    return;
                }
                seen = seen <= 0xFF || seen == 0xEFBF ? seen : 0;
            }
        }
        sequence = seen;
    }

    private static boolean isForbidden(int seen) {
        return seen == 0xC0
                || seen == 0xC1
                || (seen >= 0xF5 && seen <= 0xFF)
                || (seen >= 0xE080 && seen <= 0xE09F)
                || (seen >= 0xEDA0 && seen <= 0xEDBF)
                || (seen >= 0xF080 && seen <= 0xF08F)
                || (seen >= 0xF490 && seen <= 0xF4BF)
                || seen == 0xEFBFBE
                || seen == 0xEFBFBF;
    }
}
