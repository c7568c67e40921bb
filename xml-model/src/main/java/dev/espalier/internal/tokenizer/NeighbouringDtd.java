package dev.espalier.internal.tokenizer;

import static java.util.Objects.requireNonNull;

import dev.espalier.EspalierException;
import dev.espalier.Location;
import dev.espalier.ReadLimits;
import dev.espalier.SyntaxException;
import dev.espalier.internal.text.FileNames;
import dev.espalier.internal.xml.DtdParser;
import dev.espalier.internal.xml.Limit;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/**
 * The DTD that a document names, where it lies in the document's folder. The document is not trusted, so it gets only the
 * text of internal entities, from files that are named as parts of a DTD and really are in or below that folder.
 *
 * @param changed tells it from an earlier file at the same path
 */
record NeighbouringDtd(Path folder, Path file, FileTime changed) {
    /** Looks for the DTD with a system identifier. */
    static Optional<NeighbouringDtd> of(Path document, String systemId) {
        try {
            Path folder = requireNonNull(document.toAbsolutePath().getParent()).toRealPath();
            Path file = find(folder, folder, systemId);
            return file == null || !file.toString().toLowerCase(Locale.ROOT).endsWith(".dtd")
                    ? Optional.empty()
                    : Optional.of(new NeighbouringDtd(folder, file, Files.getLastModifiedTime(file)));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** A URL, or a path that leaves the folder, counts by its last name alone. */
    private static @Nullable Path find(Path folder, Path from, String systemId) throws IOException {
        Path named = inside(folder, from, systemId);
        return named != null ? named : inside(folder, from, FileNames.lastOf(systemId));
    }

    private static @Nullable Path inside(Path folder, Path from, String name) throws IOException {
        try {
            // This comes before any look at the disk, since a path can name another machine.
            Path named = from.resolve(name).normalize();
            if (!named.startsWith(folder) || !Files.isRegularFile(named)) {
                return null;
            }
            Path real = named.toRealPath();
            return real.startsWith(folder)
                            && DtdParser.DTD_FILE.matcher(real.toString()).matches()
                    ? real
                    : null;
        } catch (InvalidPathException noPath) {
            return null;
        }
    }

    /** Reads the declarations up to the first fault, after which none can be relied on. */
    Entities read(ReadLimits limits) {
        Entities entities = new Entities();
        try {
            DtdParser.of(entities, limits)
                    .parse(new InputSource(new StringReader("<!DOCTYPE _ SYSTEM '_'><_/>")), entities);
        } catch (SAXParseException e) {
            Location at = new Location(file.toString(), Math.max(0, e.getLineNumber()), 0, "");
            entities.fault = DtdParser.isAmplification(e) ? Limit.AMPLIFICATION.passed(limits, at) : fault(e);
        } catch (SAXException | IOException | ParserConfigurationException | StackOverflowError e) {
            entities.fault = fault(e);
        }
        return entities;
    }

    private EspalierException fault(Throwable cause) {
        return new SyntaxException(
                Location.of(file.toString()),
                "A document needs an entity from this DTD, which cannot be read: " + cause.getMessage(),
                cause);
    }

    /** The text of the DTD's internal entities. */
    final class Entities extends DefaultHandler2 {
        private final Map<String, String> texts = new HashMap<>();
        private @Nullable EspalierException fault;

        /** Returns null for a name that the DTD does not declare so, and throws if a fault may have hidden it. */
        @Nullable
        String get(String name) {
            String text = texts.get(name);
            if (text == null && fault != null) {
                throw fault;
            }
            return text;
        }

        @Override
        public void internalEntityDecl(String name, String text) {
            texts.putIfAbsent(name, text);
        }

        /** Never returns null, which would let the parser open the file or URL itself. */
        @Override
        public InputSource resolveEntity(
                @Nullable String name, @Nullable String publicId, @Nullable String base, String systemId)
                throws IOException {
            Path part = base == null
                    ? file
                    : find(folder, requireNonNull(Path.of(URI.create(base)).getParent()), systemId);
            if (part == null) {
                throw new IOException("its part \"" + systemId + "\" is no .dtd, .mod or .ent file in the document's"
                        + " folder. Put it there, or make the schema from the DTD.");
            }
            InputSource source = new InputSource(Files.newInputStream(part));
            source.setSystemId(part.toUri().toString());
            return source;
        }
    }
}
