package dev.espalier.jdbc;

import java.time.Instant;

/**
 * A line of the ledger.
 *
 * @param name the name that it was loaded under, as {@code _source} shows it
 * @param ordinal the high half of the keys of its rows
 * @param sha256 the hash of its content, in hexadecimal
 * @param rows how many rows it gave
 * @param loadedAt when it was read
 */
public record LoadedSource(String name, int ordinal, String sha256, long rows, Instant loadedAt) {}
