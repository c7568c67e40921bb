package dev.espalier.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.JsonOutput;
import dev.espalier.build.internal.hierarchy.walk.LinkedRows;
import dev.espalier.build.internal.hierarchy.walk.OutputSyntax;
import dev.espalier.build.internal.hierarchy.walk.PendingRow;
import dev.espalier.build.internal.hierarchy.walk.RowWalk;
import dev.espalier.build.internal.hierarchy.walk.XmlOutput;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.XmlName;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Walks root rows into a destination, in the format that the settings choose. */
record DocumentRenderer(BuildPlan blueprint, BuildSettings settings, Workers workers) {

    void writeOne(PendingRow root, Destination destination) {
        write(destination, null, false, walk -> walk.write(root));
    }

    void writeAll(LinkedRows feed, Destination destination) {
        XmlName wrapper = settings.wrapper();
        PendingRow document = feed.document();
        requireFittingRoots(feed);

        write(destination, wrapper, true, walk -> {
            walk.writeRoots(document);
            feed.finish();
            requireFittingRoots(feed);
        });
    }

    private void requireFittingRoots(LinkedRows feed) {
        if (settings.wrapper() == null && settings.format() == DocumentFormat.XML && feed.rootCount() != 1) {
            throw notOneRoot(feed);
        }
    }

    private DataException notOneRoot(LinkedRows feed) {
        String path = "/" + blueprint.rootPlace().slot().label();
        if (feed.rootCount() == 0) {
            feed.finish();
            return new DataException("There is no row for the root element " + path + ", so there is no document.");
        }
        return new DataException("There are " + Messages.count(feed.rootCount()) + " rows for the root element " + path
                + ", and an XML document has one. Name a wrapper for them" + Setting.WRAPPER.hint()
                + ", or write each by itself"
                + " into a folder.");
    }

    private void write(Destination destination, @Nullable XmlName wrapper, boolean whole, Consumer<RowWalk> roots) {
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
                        whole,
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

    private void writeXml(DocumentWriter out, @Nullable XmlName wrapper, Consumer<RowWalk> roots) {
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

    private RowWalk walk(OutputSyntax out) {
        return new RowWalk(out, settings.limits(), settings.checksOccurrences());
    }
}
