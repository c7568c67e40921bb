package dev.espalier.internal.xml;

import javax.xml.namespace.QName;

/** What excluded paths match from one element down, in content that the schema does not describe. Immutable. */
public interface Exclusions {
    Exclusions NONE = new Exclusions() {
        @Override
        public Exclusions child(QName name) {
            return this;
        }

        @Override
        public boolean matchesElement() {
            return false;
        }

        @Override
        public boolean matchesText() {
            return false;
        }

        @Override
        public boolean matchesAttribute(QName name) {
            return false;
        }
    };

    Exclusions child(QName name);

    boolean matchesElement();

    boolean matchesText();

    boolean matchesAttribute(QName name);
}
