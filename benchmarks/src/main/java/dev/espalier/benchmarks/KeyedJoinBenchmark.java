package dev.espalier.benchmarks;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.TimeUnit;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathFactory;
import org.jaxen.dom.DOMXPath;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** 10,000 rows joined under 2,000 parents and written, beside a DOM with a compiled XPath evaluated for each row. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 1, time = 1)
@Measurement(iterations = 1, time = 1)
public class KeyedJoinBenchmark {
    @FunctionalInterface
    private interface Lookup {
        Object parentIn(Document document) throws Exception;
    }

    private final Kits data = Kits.generate(2_000, 10_000);
    private final ByteArrayOutputStream written = new ByteArrayOutputStream();
    private String key = "";

    /** Checks the last output, since one more run of a DOM would take many seconds. */
    @TearDown
    public void check() throws Exception {
        Kits.requireSame(written::writeTo, data::groupByHandForJackson);
    }

    @Benchmark
    @Warmup(iterations = 8, time = 1)
    @Measurement(iterations = 3, time = 1)
    public void espalier() {
        written.reset();
        data.compose(data.parts(), Kits.PART, written);
    }

    /** As Pentaho and Hop join. */
    @Benchmark
    public void domWithJdkXPath() throws Exception {
        XPath xpath = XPathFactory.newDefaultInstance().newXPath();
        xpath.setXPathVariableResolver(name -> key);
        XPathExpression path = xpath.compile(Kits.PATH);
        joinInDom(document -> path.evaluate(document, XPathConstants.NODE));
    }

    @Benchmark
    public void domWithJaxen() throws Exception {
        DOMXPath path = new DOMXPath(Kits.PATH);
        path.setVariableContext((uri, prefix, name) -> key);
        joinInDom(path::selectSingleNode);
    }

    private void joinInDom(Lookup lookup) throws Exception {
        Document document = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .newDocument();
        Element root = append(document, document, "kits");
        data.kits().forEach(kit -> append(document, root, "kit").setAttributeNS(null, "id", kit.id()));
        for (Kits.Part part : data.parts()) {
            key = part.kit();
            Element element = append(document, (Node) lookup.parentIn(document), "part");
            element.setAttributeNS(null, "sku", part.sku());
            append(document, element, "name").setTextContent(part.name());
            append(document, element, "quantity").setTextContent(Integer.toString(part.quantity()));
        }
        written.reset();
        TransformerFactory.newDefaultInstance()
                .newTransformer()
                .transform(new DOMSource(document), new StreamResult(written));
    }

    private static Element append(Document document, Node parent, String name) {
        return (Element) parent.appendChild(document.createElementNS(null, name));
    }
}
