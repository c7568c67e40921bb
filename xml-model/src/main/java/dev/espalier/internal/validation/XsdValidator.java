package dev.espalier.internal.validation;

import static java.util.Objects.requireNonNull;

import dev.espalier.Fault;
import dev.espalier.Location;
import dev.espalier.internal.xml.DocumentValidator;
import dev.espalier.internal.xml.Exclusions;
import dev.espalier.internal.xsd.CompiledXsd;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;

/**
 * Drives the JDK's validator, which checks content models and types. Three things are checked beside it: {@link
 * LargeBounds}, {@link IdentityConstraints} and {@link CharacterLengths}.
 */
public final class XsdValidator implements DocumentValidator {
    private final CompiledXsd xsd;
    private final JdkValidator.Pool pool;
    private final FaultList faults;
    private final Declarations declarations;
    private final CharacterLengths lengths;
    private final IdentityConstraints identities;

    /** The depths of the open elements whose wrong children the caller has reported. */
    private final BitSet explained = new BitSet();

    /** The text since the last tag. */
    private final StringBuilder text = new StringBuilder();

    /** Where each ID is first referred to. The JDK tells of one that is missing only at the end of the root. */
    private final Map<String, Location> references = new HashMap<>();

    /** Those of the IDs that an excluded value refers to. */
    private final Set<String> withheldIds = new HashSet<>();

    private boolean isFlawless;
    private @Nullable Exclusions excluded;
    private @Nullable ValidatedElement open;

    /** Is there while an element is open. */
    private @Nullable JdkValidator jdk;

    /** Returns the validators of a compiled XSD. */
    public static Factory of(CompiledXsd xsd, Declarations declarations) {
        CharacterLengths lengths = new CharacterLengths();
        JdkValidator.Pool pool = new JdkValidator.Pool(xsd.schema());
        return (maxFaults, opening) ->
                new XsdValidator(xsd, pool, declarations, lengths, new FaultList(maxFaults, opening));
    }

    private XsdValidator(
            CompiledXsd xsd,
            JdkValidator.Pool pool,
            Declarations declarations,
            CharacterLengths lengths,
            FaultList faults) {
        this.lengths = lengths;
        this.xsd = xsd;
        this.declarations = declarations;
        this.faults = faults;
        this.identities = new IdentityConstraints(faults);
        this.pool = pool;
    }

    @Override
    public void withhold(Exclusions excluded) {
        this.excluded = excluded;
    }

    @Override
    public void start(Tag tag) {
        ValidatedElement element = new ValidatedElement(tag, open, declarations, excluded);
        if (open == null) {
            jdk = pool.take();
            isFlawless = true;
            references.clear();
            withheldIds.clear();
        }
        // After a fault the JDK may take an element for another, and a small job should not wait for the declarations.
        if (xsd.hasPatterns()
                && !tag.attributes().isEmpty()
                && jdk().isBusy()
                && isFlawless
                && element.hasOneDeclaration()) {
            jdk().start(tag, element.declaration());
        } else {
            jdk().start(tag, tag.attributes());
        }
        open = element;
        text.setLength(0);
        for (int i = 0; i < tag.attributes().size(); i++) {
            Attribute attribute = tag.attributes().get(i);
            seeValue(element, attribute.name(), attribute.value());
        }
        report(element, element.parent);
        if (xsd.hasLargeBounds()) {
            count(element);
        }
        if (xsd.hasIdentityConstraints()) {
            identities.start(element);
        }
    }

    private void count(ValidatedElement element) {
        LargeBounds siblings = element.parent == null ? null : element.parent.bounds;
        if (siblings != null && !explained.get(element.depth - 1) && siblings.refuses(element.tag.name())) {
            faults.add(
                    element.locate(""),
                    "A maxOccurs is used up, so '" + element.tag.name().getLocalPart()
                            + "' cannot stand here. (cvc-particle)");
        }
        LargeBounds.Particle model = element.declaration().largeModel;
        element.bounds = model == null ? null : new LargeBounds(model);
    }

    @Override
    public void text(char[] characters, int start, int length) {
        if (open != null) {
            text.append(characters, start, length);
            jdk().text(characters, start, length);
        }
    }

    @Override
    public void end() {
        ValidatedElement element = requireNonNull(open);
        jdk().end(element.tag.name());
        seeValue(element, null, text);
        report(element, element);
        if (element.bounds != null
                && !explained.get(element.depth)
                && !element.isNil()
                && element.bounds.isIncomplete()) {
            faults.add(
                    element.locate(""),
                    "The last children are too many for one maxOccurs, and too few to begin again. (cvc-particle)");
        }
        if (xsd.hasIdentityConstraints()) {
            identities.end(element, text);
        }
        explained.clear(element.depth);
        text.setLength(0);
        open = element.parent;
        if (open == null) {
            pool.giveBack(jdk());
            jdk = null;
        }
    }

    private JdkValidator jdk() {
        return requireNonNull(jdk);
    }

    private void seeValue(ValidatedElement element, @Nullable QName attribute, CharSequence value) {
        if (xsd.mayReferToIds((attribute == null ? element.tag.name() : attribute).getLocalPart())) {
            for (String id : value.toString().strip().split("\\s+", -1)) {
                String owner = attribute == null ? "" : attribute.getLocalPart();
                references.computeIfAbsent(id, any -> element.locate(owner));
                if (element.withholds(owner)) {
                    withheldIds.add(id);
                }
            }
        }
        if (CharacterLengths.isMiscounted(value)) {
            lengths.correct(jdk().messages, element, attribute, value.toString());
        }
    }

    /** Turns the complaints about the last event into faults, given the element whose children it is about. */
    private void report(ValidatedElement element, @Nullable ValidatedElement parent) {
        List<String> complaints = jdk().messages;
        if (complaints.isEmpty()) {
            return;
        }
        List<Complaint> found = Complaint.of(complaints, element.tag.name().getNamespaceURI());
        complaints.clear();
        isFlawless = false;
        for (Complaint complaint : found) {
            if ((complaint.isAboutChildren() || complaint.isAboutAbstractElement())
                    && parent != null
                    && parent.bounds != null) {
                parent.bounds.giveUp();
            }
            if (!complaint.isAboutChildren() || !explained.get(parent == null ? 0 : parent.depth)) {
                Location where = complaint
                        .missingId()
                        .map(references::get)
                        .orElseGet(() -> element.locate(complaint.attribute()));
                boolean withheld = complaint
                        .missingId()
                        .map(withheldIds::contains)
                        .orElseGet(() -> !complaint.isAboutChildren() && element.withholds(complaint.attribute()));
                faults.add(where, (withheld ? complaint.withoutValue() : complaint).toString());
            }
        }
    }

    @Override
    public int depth() {
        return open == null ? 0 : open.depth;
    }

    @Override
    public void add(Fault fault, int depth) {
        explained.set(depth);
        faults.addExplained(fault);
    }

    @Override
    public boolean hasFaults() {
        return !faults.isEmpty();
    }

    @Override
    public void requireValid() {
        faults.requireNone();
    }
}
