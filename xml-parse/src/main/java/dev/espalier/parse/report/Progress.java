package dev.espalier.parse.report;

/**
 * How far a run has come.
 *
 * @param sourcesDone the sources that are finished
 * @param sources all the sources
 * @param bytes about how many bytes have been read, after any decompression
 * @param rows the rows delivered
 */
public record Progress(int sourcesDone, int sources, long bytes, long rows) {}
