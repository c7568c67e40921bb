package shop;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import dev.espalier.build.Fragment;
import dev.espalier.build.HierarchyBuilder;
import dev.espalier.build.XmlComposer;
import dev.espalier.parse.Flattener;
import dev.espalier.schema.HierarchicalSchema;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts on loopback, and checks that Espalier works and changes nothing. The argument {@code objects} says that Jackson's XML module is there. */
@SpringBootApplication
@RestController
public class Shop {
    private static final String BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";

    public record Item(String name) {}

    @GetMapping("/item")
    public Item item() {
        return new Item("lens");
    }

    public static void main(String[] args) throws Exception {
        try (var context = SpringApplication.run(
                Shop.class, "--server.address=127.0.0.1", "--server.port=0", "--logging.level.root=error", "--spring.main.banner-mode=off")) {
            URI item = URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + "/item");
            String answer = HttpClient.newHttpClient()
                    .send(HttpRequest.newBuilder(item).header("Accept", BROWSER).build(), HttpResponse.BodyHandlers.ofString())
                    .body();
            expect("the answer to a browser", answer, "{\"name\":\"lens\"}");
        }
        expect("XML", roundTrip("<!DOCTYPE a [<!ENTITY e 'x'>]><a><b>&e;</b></a>"), "<a><b>x</b></a>");
        expect("JSON", roundTrip("{\"a\":[1.50,2]}"), "{\"a\":[1.50,2]}");
        if (List.of(args).contains("objects")) {
            expect("an object", writeObject(), "<Item><name>lens</name></Item>");
        } else {
            expect("the advice", writeObject(), "jackson-dataformat-xml");
            XMLInputFactory.newFactory().setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
        }
        System.out.println("Spring Boot " + SpringApplication.class.getPackage().getImplementationVersion() + ": all well");
    }

    private static String roundTrip(String text) {
        Source document = Source.ofString(text);
        var saved = new ByteArrayOutputStream();
        HierarchicalSchema.fromSamples(document).build().save(saved);
        var schema = HierarchicalSchema.load(Source.of(saved.toByteArray()));
        return HierarchyBuilder.of(schema).from(Flattener.of(schema).flatten(document)).asString();
    }

    private static String writeObject() {
        try {
            return XmlComposer.root("items").join("/items", List.of(new Item("lens")), Fragment.object()).asString();
        } catch (EspalierException e) {
            return e.getMessage();
        }
    }

    private static void expect(String what, String actual, String part) {
        if (!actual.contains(part)) {
            throw new AssertionError(what + ": expected " + part + ", found " + actual);
        }
    }
}
