package dev.espalier.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.DataException;
import dev.espalier.DocumentFormat;
import dev.espalier.EspalierException;
import dev.espalier.Setting;
import dev.espalier.build.internal.hierarchy.walk.BuildPlan;
import dev.espalier.build.internal.hierarchy.walk.DocumentRoots;
import dev.espalier.build.internal.hierarchy.walk.JsonOutput;
import dev.espalier.build.internal.hierarchy.walk.OutputSyntax;
import dev.espalier.build.internal.hierarchy.walk.XmlOutput;
import dev.espalier.build.internal.write.Destination;
import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.text.Messages;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.DocumentValidator;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Walks root rows into a destination, in the format that the settings choose. */
record DocumentRenderer(
        BuildPlan buildPlan,
        BuildSettings settings,
        Workers workers,
        @Nullable DocumentValidator validator) {
    DocumentRenderer(BuildPlan buildPlan, BuildSettings settings, Workers workers) {
        this(buildPlan, settings, workers, settings.newValidator());
    }

    boolean hasFaults() {
        return validator != null && validator.hasFaults();
    }

    void writeOne(DocumentRoots.Root root, Destination destination) {
        write(destination, null, false, root.writer());
    }

    void writeAll(DocumentRoots feed, Destination destination) {
        XmlName wrapper = settings.wrapper();
        requireFittingRoots(feed);

        write(destination, wrapper, true, out -> {
            feed.writeAll(out);
            feed.finish();
            requireFittingRoots(feed);
        });
    }

    private void requireFittingRoots(DocumentRoots feed) {
        if (settings.wrapper() == null && settings.format() == DocumentFormat.XML && feed.count() != 1) {
            throw notOneRoot(feed);
        }
    }

    private DataException notOneRoot(DocumentRoots feed) {
        String path = "/" + buildPlan.rootPlace().slot().label();
        if (feed.count() == 0) {
            feed.finish();
            return new DataException("There is no row for the root element " + path + ", so there is no document.");
        }
        return new DataException("There are " + Messages.count(feed.count()) + " rows for the root element " + path
                + ", and an XML document has one. Name a wrapper for them" + Setting.WRAPPER.hint()
                + ", or write each by itself"
                + " into a folder.");
    }

    private void write(
            Destination destination, @Nullable XmlName wrapper, boolean whole, Consumer<OutputSyntax> roots) {
        if (settings.format() == DocumentFormat.XML) {
            destination.write(settings.output(), out -> writeXml(out, wrapper, roots));
            return;
        }
        destination.writeUtf8(UTF_8, (stream, name) -> {
            try {
                JsonOutput json = new JsonOutput(
                        stream,
                        buildPlan,
                        settings.output().indent(),
                        whole,
                        wrapper == null ? null : wrapper.localName());
                roots.accept(json);
                json.finish();
            } catch (JacksonException e) {
                throw EspalierException.io(
                        "write",
                        name,
                        e.getCause() instanceof IOException io ? io : new IOException(e.getOriginalMessage(), e));
            }
        });
    }

    private void writeXml(DocumentWriter out, @Nullable XmlName wrapper, Consumer<OutputSyntax> roots) {
        if (wrapper != null) {
            out.start(wrapper);
        }
        XmlOutput xml = new XmlOutput(out, buildPlan, settings.fragments(), workers);
        if (validator != null) {
            xml.validateWith(validator);
        }
        roots.accept(xml);
        if (wrapper != null) {
            out.end();
        }
    }
}
