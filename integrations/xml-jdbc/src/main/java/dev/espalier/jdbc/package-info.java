/** Loads documents into databases, and reads tables and queries back as rows to build documents from. */
@NullMarked
package dev.espalier.jdbc;

import org.jspecify.annotations.NullMarked;
