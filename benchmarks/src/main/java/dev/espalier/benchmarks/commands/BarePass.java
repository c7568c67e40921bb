package dev.espalier.benchmarks.commands;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** The yardstick: a process in which one thread has Aalto decode every event of a file or folder, and keeps nothing. */
public final class BarePass {
    private BarePass() {}

    public static void main(String[] args) throws IOException, XMLStreamException {
        XMLInputFactory aalto = new InputFactoryImpl();
        aalto.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
        aalto.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        long events = 0;
        try (Stream<Path> tree = Files.walk(Path.of(args[0]))) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                try (InputStream raw = Files.newInputStream(file);
                        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw, 1 << 16) : raw) {
                    XMLStreamReader reader = aalto.createXMLStreamReader(in);
                    for (; reader.hasNext(); reader.next()) {
                        events++;
                    }
                    reader.close();
                }
            }
        }
        System.out.println(events);
    }
}
