package dev.espalier.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.EspalierException;
import dev.espalier.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages schemas at random; set {@code espalier.mutations} for a longer run. */
class GrammarMutationTest {
    private static final Path CASES = Path.of(System.getProperty("espalier.home"), "cases");
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|<[^<>]*/>|[\\w:#%]+|\\S");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "derived-types-by-xsi-type/schema.xsd",
                "recursive-schema/schema.xsd",
                "wildcard-payload/schema.xsd",
                "build-typed-values-in-xml-form/schema.xsd",
                "dtd-cardinality-and-defaults/schema.dtd"
            })
    void aDamagedSchemaGivesAResultOrOneOfOurExceptions(String name) throws IOException {
        String original = Files.readString(CASES.resolve(name));
        Random random = new Random(name.hashCode());
        int runs = Integer.getInteger("espalier.mutations", 150);
        int refused = 0;
        for (int i = 0; i < runs; i++) {
            String damaged = mutate(original, random);
            SchemaFiles files = SchemaFiles.of(Source.ofString(damaged));
            Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(
                    () -> (name.endsWith("xsd") ? HierarchicalSchema.fromXsd(files) : HierarchicalSchema.fromDtd(files))
                            .build());
            if (thrown != null) {
                assertThat(thrown).as(damaged).isInstanceOf(EspalierException.class);
                refused++;
            }
        }
        assertThat(refused).isBetween(1, runs - 1);
    }

    /** Mostly replaces a token with another of its kind, which keeps the file well-formed and reaches further. */
    private static String mutate(String text, Random random) {
        var tokens = TOKEN.matcher(text).results().toList();
        var target = tokens.get(random.nextInt(tokens.size()));
        boolean anyKind = random.nextInt(4) == 0;
        var others = tokens.stream()
                .filter(token ->
                        anyKind || token.group().charAt(0) == target.group().charAt(0))
                .toList();
        String mutated = text.substring(0, target.start())
                + others.get(random.nextInt(others.size())).group()
                + text.substring(target.end());
        return random.nextBoolean() ? mutate(mutated, random) : mutated;
    }
}
