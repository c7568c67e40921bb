package dev.espalier.benchmarks;

import com.sun.tools.xjc.Driver;
import dev.espalier.codegen.RecordGenerator;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Node;

/**
 * A public standard in the folder that the property {@code espalier.corpus} names. Its schemas are not part of the project,
 * so classes for them are generated and compiled under {@code target} when a benchmark first needs them.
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

    private interface Generator {
        void writeTo(Path sources) throws Exception;
    }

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

    private Path file(String name) throws NoSuchFileException {
        Path file = Path.of(System.getProperty("espalier.corpus", "../shared/corpus"), folder, name);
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
        return classes("records-" + Integer.toHexString(records.sources().hashCode()), records::writeTo)
                .loadClass(records.rootClass());
    }

    Class<?> xjcClass() throws Exception {
        return classes("xjc", this::runXjc).loadClass(xjcRoot);
    }

    private void runXjc(Path sources) throws Exception {
        String[] arguments = {
            "-quiet", "-encoding", "UTF-8", "-d", sources.toString(), file(xsd).toString()
        };
        if (Driver.run(arguments, System.out, System.err) != 0) {
            throw new IllegalStateException("xjc failed");
        }
    }

    /** Compiling takes longer than a benchmark does, so the classes are kept for the next. */
    private ClassLoader classes(String kind, Generator generator) throws Exception {
        Path kept = Path.of("target", "standards", folder, kind);
        if (!Files.isDirectory(kept)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(kept.getParent()), "draft");
            generator.writeTo(draft);
            compile(draft);
            Files.move(draft, kept);
        }
        return new URLClassLoader(new URL[] {kept.toUri().toURL()}, Standard.class.getClassLoader());
    }

    private static void compile(Path sources) throws IOException {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path")));
        try (Stream<Path> files = Files.walk(sources)) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new IllegalStateException("The classes in " + sources + " do not compile");
        }
    }
}
