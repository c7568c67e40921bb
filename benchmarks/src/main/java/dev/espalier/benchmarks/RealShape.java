package dev.espalier.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;

/** A kind of public document, grown to any size: one file by repeating its records, a folder by copying its files. */
public enum RealShape {
    PUBMED("pubmed/instances/*.xml", "pubmed/dtd/pubmed_250101.dtd", "<PubmedArticle>", "</PubmedArticleSet>"),
    PUBMED_GZ("pubmed/instances/*.xml", "pubmed/dtd/pubmed_250101.dtd", "<PubmedArticle>", "</PubmedArticleSet>"),
    DBLP("dblp/dblp-sample.xml", "dblp/dblp.dtd", "<incollection ", "</dblp>"),
    OSM("osm/austin.xml", "", "<node ", "</osm>"),
    POSTS("stackexchange/Posts.xml", "", "<row ", "</posts>"),
    CAMT("camt.053.001.02/instances/finland.xml", "camt.053.001.02/camt.053.001.02.xsd", "<Ntry>", "</Stmt>"),
    UBL("ubl-2.1/instances/*-Example*.xml", "ubl-2.1/xsd/maindoc/UBL-Invoice-2.1.xsd", "", ""),
    CDA("cda-r2/instances/*.xml", "cda-r2/xsd/infrastructure/cda/CDA.xsd", "", "");

    private final String samples;

    /** A path in the corpus, or nothing where the schema is inferred. */
    public final String grammar;

    private final String firstRecord;
    private final String afterRecords;

    RealShape(String samples, String grammar, String firstRecord, String afterRecords) {
        this.samples = samples;
        this.grammar = grammar;
        this.firstRecord = firstRecord;
        this.afterRecords = afterRecords;
    }

    /** Writes an input. The arguments are the shape, the corpus, the megabytes and the folder. */
    public static void main(String[] args) throws IOException {
        valueOf(args[0].toUpperCase(Locale.ROOT))
                .write(Path.of(args[1]), Path.of(args[3]), Long.parseLong(args[2]) * 1_000_000);
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }

    public boolean isFolder() {
        return firstRecord.isEmpty();
    }

    /** Writes an input of about a size into a folder, and returns it. */
    public Path write(Path corpus, Path folder, long size) throws IOException {
        List<String> documents = read(corpus.resolve(samples));
        if (isFolder()) {
            Path input = Files.createDirectory(folder.resolve("input"));
            long written = 0;
            for (int i = 0; written < size; i++) {
                String document = documents.get(i % documents.size());
                Files.writeString(input.resolve(String.format(Locale.ROOT, "%06d.xml", i)), document, ISO_8859_1);
                written += document.length();
            }
            return input;
        }
        StringBuilder joined = new StringBuilder();
        documents.stream()
                .filter(document -> document.contains(firstRecord))
                .forEach(document -> joined.append(document, document.indexOf(firstRecord), end(document)));
        byte[] records = joined.toString().getBytes(ISO_8859_1);
        String frame = documents.get(0);
        Path input = folder.resolve(this == PUBMED_GZ ? "input.xml.gz" : "input.xml");
        try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(input));
                OutputStream out = this == PUBMED_GZ ? new GZIPOutputStream(file) : file) {
            out.write(frame.substring(0, frame.indexOf(firstRecord)).getBytes(ISO_8859_1));
            for (long written = 0; written < size; written += records.length) {
                out.write(records);
            }
            out.write(frame.substring(end(frame)).getBytes(ISO_8859_1));
        }
        return input;
    }

    private int end(String document) {
        return document.indexOf(afterRecords, document.indexOf(firstRecord));
    }

    /** Latin-1 carries the bytes of any encoding through unchanged. */
    private static List<String> read(Path glob) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(
                glob.resolveSibling("."), glob.getFileName().toString())) {
            found.forEach(files::add);
        }
        files.sort(null);
        List<String> documents = new ArrayList<>();
        for (Path file : files) {
            documents.add(Files.readString(file, ISO_8859_1));
        }
        return documents;
    }
}
