package dev.espalier.benchmarks;

import dev.espalier.codegen.RecordGenerator;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/**
 * A public standard in the folder that the property {@code espalier.corpus} names. Its schemas are not part of the project,
 * so classes for them are generated and compiled when a benchmark first needs them.
 */
public enum Standard {
    PAIN(
            "pain.001.001.03",
            "pain.001.001.03.xsd",
            "abc-corporation.xml",
            "CdtTrfTxInf",
            "iso.std.iso._20022.tech.xsd.pain_001_001.Document"),
    CAMT(
            "camt.053.001.02",
            "camt.053.001.02.xsd",
            "nordea.xml",
            "Ntry",
            "iso.std.iso._20022.tech.xsd.camt_053_001.Document"),
    UBL(
            "ubl-2.1",
            "xsd/maindoc/UBL-Invoice-2.1.xsd",
            "UBL-Invoice-2.1-Example.xml",
            "InvoiceLine",
            "oasis.names.specification.ubl.schema.xsd.invoice_2.InvoiceType");

    private final String folder;
    private final String xsd;
    private final String sample;
    private final String repeating;
    private final String xjcRoot;

    Standard(String folder, String xsd, String sample, String repeating, String xjcRoot) {
        this.folder = folder;
        this.xsd = xsd;
        this.sample = sample;
        this.repeating = repeating;
        this.xjcRoot = xjcRoot;
    }

    static Path corpus() {
        return Path.of(System.getProperty("espalier.corpus", "../shared/corpus"));
    }

    private Path file(String name) throws NoSuchFileException {
        Path file = corpus().resolve(folder).resolve(name);
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString(), null, "set -Despalier.corpus");
        }
        return file;
    }

    HierarchicalSchema schema() throws IOException {
        return HierarchicalSchema.fromXsd(file(xsd)).build();
    }

    /** Returns a published document, with its payments, entries or lines repeated to about some megabytes unless that is 0. */
    byte[] document(int megabytes) throws Exception {
        byte[] small = Files.readAllBytes(file("instances/" + sample));
        if (megabytes == 0) {
            return small;
        }
        Document dom = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(file("instances/" + sample).toFile());
        Node first = dom.getElementsByTagNameNS("*", repeating).item(0);
        for (long copies = (long) megabytes * 1_000_000 / bytesOf(first).length; copies > 0; copies--) {
            first.getParentNode().insertBefore(first.cloneNode(true), first);
        }
        return bytesOf(dom);
    }

    private static byte[] bytesOf(Node node) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        TransformerFactory.newDefaultInstance()
                .newTransformer()
                .transform(new DOMSource(node), new StreamResult(bytes));
        return bytes.toByteArray();
    }

    Class<?> recordClass(HierarchicalSchema schema) throws Exception {
        RecordGenerator records = RecordGenerator.of(schema, "generated");
        String name = "records-" + Integer.toHexString(records.sources().hashCode());
        return GeneratedClasses.of(name, records::writeTo).loadClass(records.rootClass());
    }

    Class<?> xjcClass() throws Exception {
        return GeneratedClasses.ofXjc(file(xsd)).loadClass(xjcRoot);
    }
}
