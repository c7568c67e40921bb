/** Lets sources be compressed with bzip2, xz or zstd, and lie in tar or 7z archives. There is nothing to call. */
@NullMarked
package dev.espalier.archives;

import org.jspecify.annotations.NullMarked;
