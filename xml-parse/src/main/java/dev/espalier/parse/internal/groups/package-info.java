/** The machine that fills a schema's groups, and the state table that it runs on. */
@NullMarked
package dev.espalier.parse.internal.groups;

import org.jspecify.annotations.NullMarked;
