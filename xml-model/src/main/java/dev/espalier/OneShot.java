package dev.espalier;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Bytes that can be read only once, such as those of a stream or a pipe, with a look at their start before that. */
final class OneShot implements Source.Opener {
    /** Smaller than a tokenizer's reads, which then pass the buffer by. */
    private static final int PEEK_BYTES = 256;

    private final Source.Opener opener;
    private @Nullable InputStream peeked;
    private boolean used;

    OneShot(Source.Opener opener) {
        this.opener = opener;
    }

    @Override
    public synchronized InputStream open() throws IOException {
        if (used) {
            throw new IOException("a stream can be read only once; pass a file or bytes to read it again");
        }
        used = true;
        return peeked != null ? peeked : opener.open();
    }

    /** Returns a stream whose bytes can be read again once it is closed. */
    synchronized InputStream peek() throws IOException {
        peeked = new BufferedInputStream(open(), PEEK_BYTES);
        used = false;
        peeked.mark(Integer.MAX_VALUE);
        return new FilterInputStream(peeked) {
            @Override
            public void close() throws IOException {
                in.reset();
                in.mark(0);
            }
        };
    }
}
