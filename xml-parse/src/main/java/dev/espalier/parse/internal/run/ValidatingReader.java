package dev.espalier.parse.internal.run;

import dev.espalier.Framing;
import dev.espalier.Location;
import dev.espalier.internal.input.ForwardingReader;
import dev.espalier.internal.text.Chars;
import dev.espalier.internal.threads.Workers;
import dev.espalier.internal.xml.DocumentReader;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.DocumentValidator.Attribute;
import dev.espalier.internal.xml.DocumentValidator.Tag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Shows each event to a validator on its way, so that validation needs no second pass. The events go in blocks, and if
 * the run has other threads, one of them validates a block while the next is read.
 */
final class ValidatingReader extends ForwardingReader {
    /** A block is full when its events and their characters weigh this much. */
    private static final int BLOCK_WEIGHT = 1 << 19;

    private static final int EVENT_WEIGHT = 32;
    private static final Object END_TAG = new Object();

    private final DocumentValidator validator;
    private final Pass pass;

    /** Holds {@link Tag}s, text as arrays of characters, and {@link #END_TAG}. */
    private List<Object> block = new ArrayList<>();

    private long weight;
    private Workers.@Nullable Task<Boolean> running;
    private boolean valid = true;
    private int lastTag;
    private boolean ended;

    ValidatingReader(DocumentReader reader, DocumentValidator validator, Pass pass) {
        super(reader);
        this.validator = validator;
        this.pass = pass;
    }

    @Override
    public int next() {
        int event = reader.next();
        if (event == START) {
            add(startTag(), 0);
            lastTag = START;
        } else if (event == END) {
            add(END_TAG, 0);
            lastTag = END;
        } else if (event == TEXT && (lastTag == START || !reader.isBlank())) {
            // White space after a child is no part of any value.
            Chars text = reader.text();
            add(Arrays.copyOfRange(text.buffer(), text.start(), text.start() + text.length()), text.length());
        }
        ended = event == END_OF_INPUT;
        return event;
    }

    private Tag startTag() {
        Map<String, String> declarations = declarationCount() == 0 ? Map.of() : new HashMap<>();
        for (int i = 0; i < declarationCount(); i++) {
            declarations.put(declaredPrefix(i), declaredNamespace(i));
        }
        List<Attribute> attributes = attributeCount() == 0 ? List.of() : new ArrayList<>();
        for (int i = 0; i < attributeCount(); i++) {
            String value = attributeValue(i).toString();
            if (!attributeNamespace(i).equals(Framing.ENVELOPE_NAMESPACE)) {
                attributes.add(new Attribute(
                        new QName(attributeNamespace(i), attributeLocalName(i), attributePrefix(i)), value));
            }
            weight += EVENT_WEIGHT + value.length();
        }
        Location where = location();
        return new Tag(new QName(namespace(), localName(), prefix()), attributes, declarations, attribute -> where);
    }

    private void add(Object event, int characters) {
        block.add(event);
        weight += EVENT_WEIGHT + (long) characters;
        if (weight >= BLOCK_WEIGHT) {
            // A source that is read ahead of its turn is on another thread already.
            passBlockOn(pass.workers().exist() && pass.isAwaited());
        }
    }

    private void passBlockOn(boolean toAnotherThread) {
        List<Object> events = block;
        block = new ArrayList<>(events.size());
        weight = 0;
        if (running != null) {
            valid = running.join();
            running = null;
        }
        if (toAnotherThread) {
            running = pass.workers().start(unwanted -> validate(events));
        } else {
            valid = validate(events);
        }
    }

    private boolean validate(List<Object> events) {
        for (Object event : events) {
            if (event instanceof Tag tag) {
                validator.start(tag);
            } else if (event instanceof char[] text) {
                validator.text(text, 0, text.length);
            } else {
                validator.end();
            }
        }
        return !validator.hasFaults();
    }

    /** Returns whether no fault has been found. Another thread may be up to two blocks behind. */
    boolean isValidSoFar() {
        if (!pass.workers().exist()) {
            passBlockOn(false);
        }
        return valid;
    }

    /** Reads to the end of the source, and fails if it has faults. */
    void validateRest() {
        while (!ended) {
            Workers.stopIfInterrupted();
            next();
        }
        passBlockOn(false);
        validator.requireValid();
    }

    void stopValidating() {
        if (running != null) {
            running.discard();
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}
