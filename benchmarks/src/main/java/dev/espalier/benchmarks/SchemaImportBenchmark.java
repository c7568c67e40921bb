package dev.espalier.benchmarks;

import static java.util.Objects.requireNonNull;

import com.sun.xml.xsom.XSSchemaSet;
import com.sun.xml.xsom.parser.XSOMParser;
import dev.espalier.schema.HierarchicalSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import javax.xml.parsers.SAXParserFactory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.xml.sax.SAXException;

/**
 * Importing and laying out an XSD, beside XSOM only loading it. The schemas are not part of the project: {@code xsd} is
 * a path in the folder that the property {@code espalier.corpus} names, or any absolute path.
 */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public abstract class SchemaImportBenchmark {
    @Param({"pain.001.001.03/pain.001.001.03.xsd", "ndc-15.2/xsd/FlightPriceRS.xsd"})
    public String xsd = "";

    private Path file = Path.of("");

    /** Finds the file, and loads none of the classes that a cold run must pay for. */
    @Setup
    public void findSchema() throws NoSuchFileException {
        file = Path.of(System.getProperty("espalier.corpus", "../shared/corpus"))
                .resolve(xsd);
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(
                    file.toString(), null, "set -Despalier.corpus, or pass -p xsd=/your/schema.xsd");
        }
    }

    @Benchmark
    public HierarchicalSchema espalier() {
        return HierarchicalSchema.fromXsd(file).build();
    }

    @Benchmark
    public XSSchemaSet xsomAlone() throws IOException, SAXException {
        XSOMParser parser = new XSOMParser(SAXParserFactory.newDefaultInstance());
        parser.parse(file.toFile());
        return requireNonNull(parser.getResult(), "XSOM found an error in the schema");
    }

    /** In a JVM that has imported the schema many times. So much code takes the compiler a while. */
    @BenchmarkMode(Mode.AverageTime)
    @Fork(1)
    @Warmup(iterations = 15, time = 1)
    @Measurement(iterations = 4, time = 1)
    public static class Warm extends SchemaImportBenchmark {}

    /** As the first thing that a JVM does. */
    @BenchmarkMode(Mode.SingleShotTime)
    @Fork(8)
    @Warmup(iterations = 0)
    @Measurement(iterations = 1)
    public static class Cold extends SchemaImportBenchmark {}
}
