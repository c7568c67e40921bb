package dev.espalier.build.internal.compose.tree;

import dev.espalier.internal.tokenizer.XmlName;
import dev.espalier.internal.xml.Aside;
import java.util.ArrayList;
import java.util.List;

/** A node that has no children. */
public abstract sealed class TreeLeaf extends TreeNode {
    private static final int FIRST_ATTRIBUTE = Integer.MIN_VALUE / 2;

    private TreeLeaf(TreeElement parent, int index) {
        super(parent, index);
    }

    /** An attribute, made anew whenever it is asked for. */
    public static final class Attribute extends TreeLeaf {
        private final XmlName name;
        private final String value;

        Attribute(TreeElement parent, int position, XmlName name, String value) {
            super(parent, FIRST_ATTRIBUTE + position);
            this.name = name;
            this.value = value;
        }

        public XmlName name() {
            return name;
        }

        @Override
        public String value() {
            return value;
        }
    }

    /** A namespace in scope, made anew whenever it is asked for. */
    public static final class Namespace extends TreeLeaf {
        private final String prefix;
        private final String uri;

        Namespace(TreeElement parent, int position, String prefix, String uri) {
            super(parent, Integer.MIN_VALUE + position);
            this.prefix = prefix;
            this.uri = uri;
        }

        public String prefix() {
            return prefix;
        }

        @Override
        public String value() {
            return uri;
        }
    }

    /** A comment or processing instruction. */
    public static final class Note extends TreeLeaf {
        private final Aside aside;

        Note(TreeElement parent, Aside aside) {
            super(parent, 0);
            this.aside = aside;
        }

        public Aside aside() {
            return aside;
        }

        @Override
        public String value() {
            return aside.text();
        }
    }

    /** Neighbouring pieces of text, which are one node to XPath. */
    public static final class Text extends TreeLeaf {
        final List<RowRun> pieces = new ArrayList<>(1);

        Text(TreeElement parent) {
            super(parent, 0);
        }

        @Override
        public String value() {
            return textOf(pieces, new StringBuilder()).toString();
        }
    }
}
