package dev.espalier.internal.tokenizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.out.WName;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A name as Aalto's byte writer wants it. Aalto's own kind calls {@code System.arraycopy}, which for so few bytes costs
 * several times as much as storing two longs. What those put past the name is overwritten by whatever comes next.
 */
final class EncodedName extends WName {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final int SHORT = 2 * Long.BYTES;

    private final String text;
    private final byte[] bytes;
    private final int length;
    private final long first;
    private final long second;

    EncodedName(WName checked) {
        super(checked.getPrefix(), checked.getLocalName());
        text = checked.getPrefixedName();
        bytes = text.getBytes(UTF_8);
        length = bytes.length;
        byte[] padded = Arrays.copyOf(bytes, SHORT);
        first = (long) LONGS.get(padded, 0);
        second = (long) LONGS.get(padded, Long.BYTES);
    }

    @Override
    public int serializedLength() {
        return length;
    }

    @Override
    public int appendBytes(byte[] buffer, int offset) {
        if (length <= SHORT && offset <= buffer.length - SHORT) {
            LONGS.set(buffer, offset, first);
            LONGS.set(buffer, offset + Long.BYTES, second);
        } else {
            System.arraycopy(bytes, 0, buffer, offset, length);
        }
        return length;
    }

    @Override
    public void writeBytes(OutputStream out) throws IOException {
        out.write(bytes);
    }

    @Override
    public int appendChars(char[] buffer, int offset) {
        text.getChars(0, text.length(), buffer, offset);
        return text.length();
    }

    @Override
    public void writeChars(Writer out) throws IOException {
        out.write(text);
    }
}
