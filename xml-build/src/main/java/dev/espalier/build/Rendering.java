package dev.espalier.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.build.internal.walk.Blueprint;
import dev.espalier.build.internal.walk.Feed;
import dev.espalier.build.internal.walk.JsonOutput;
import dev.espalier.build.internal.walk.OpenRow;
import dev.espalier.build.internal.walk.Output;
import dev.espalier.build.internal.walk.Walk;
import dev.espalier.build.internal.walk.XmlOutput;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.xml.XmlName;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Walks root rows into a destination, in the format that the settings choose. */
record Rendering(Blueprint blueprint, BuildSettings settings, Workers workers) {

    void writeOne(OpenRow root, Destination destination) {
        write(destination, null, false, walk -> walk.write(root));
    }

    void writeAll(Feed feed, Destination destination) {
        XmlName wrapper = settings.wrapper();
        OpenRow document = feed.document();
        requireFittingRoots(feed);
        boolean array =
                wrapper != null || blueprint.plan().graph().root().occurs().repeats();
        write(destination, wrapper, array, walk -> {
            walk.writeRoots(document);
            feed.finish();
            requireFittingRoots(feed);
        });
    }

    private void requireFittingRoots(Feed feed) {
        if (settings.wrapper() == null && settings.format() == DocumentFormat.XML && feed.rootCount() != 1) {
            throw notOneRoot(feed);
        }
    }

    private DataException notOneRoot(Feed feed) {
        String path = "/" + blueprint.rootPlace().slot().label();
        if (feed.rootCount() == 0) {
            feed.finish();
            return new DataException("There is no row for the root element " + path + ", so there is no document.");
        }
        return new DataException("There are " + Messages.count(feed.rootCount()) + " rows for the root element " + path
                + ", and an XML document has one. Name a wrapper for them (--wrapper), or write each by itself"
                + " (Documents.forEach, or a folder as --out).");
    }

    private void write(Destination destination, @Nullable XmlName wrapper, boolean array, Consumer<Walk> roots) {
        if (settings.format() == DocumentFormat.XML) {
            destination.write(settings.output(), out -> writeXml(out, wrapper, roots));
            return;
        }
        destination.writeUtf8(UTF_8, (stream, name) -> {
            try {
                JsonOutput json = new JsonOutput(
                        stream,
                        blueprint,
                        settings.output().indent(),
                        array,
                        wrapper == null ? null : wrapper.localName());
                roots.accept(walk(json));
                json.finish();
            } catch (JacksonException e) {
                throw EspalierException.io(
                        "write",
                        name,
                        e.getCause() instanceof IOException io ? io : new IOException(e.getOriginalMessage(), e));
            }
        });
    }

    private void writeXml(DocumentWriter out, @Nullable XmlName wrapper, Consumer<Walk> roots) {
        if (wrapper != null) {
            out.start(wrapper);
        }
        if (settings.validator() != null) {
            out.validate(settings.validator());
        }
        roots.accept(walk(new XmlOutput(out, blueprint, settings.limits(), workers)));
        if (wrapper != null) {
            out.end();
        }
    }

    private Walk walk(Output out) {
        return new Walk(out, settings.limits(), settings.checksOccurrences());
    }
}
