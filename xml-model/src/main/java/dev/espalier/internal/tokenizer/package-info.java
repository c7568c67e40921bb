/**
 * The only package that knows Aalto and Woodstox. Whatever it assumes of them beyond StAX has a test in
 * {@code TokenizerAssumptionsTest}.
 */
@NullMarked
package dev.espalier.internal.tokenizer;

import org.jspecify.annotations.NullMarked;
