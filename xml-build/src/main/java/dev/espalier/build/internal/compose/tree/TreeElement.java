package dev.espalier.build.internal.compose.tree;

import static java.util.Objects.requireNonNull;

import dev.espalier.build.internal.write.DocumentWriter;
import dev.espalier.internal.tokenizer.XmlName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;

/** An element, or the document: a template, a row, and whatever has been joined under it. */
public final class TreeElement extends TreeNode {
    private static final XmlName DOCUMENT = XmlName.of("document");

    /** An edit gives the element a template of its own. */
    ElementTemplate template;

    final int row;
    /** For {@link ElementNumbers}. */
    int number;
    /** Null while the template says it all, and otherwise one {@link TreeContent} or an array of them. */
    private @Nullable Object content;

    private boolean expanded;
    private boolean joined;

    TreeElement(@Nullable TreeElement parent, ElementTemplate template, int row) {
        super(parent, 0);
        this.template = template;
        this.row = row;
    }

    /** Returns a document: a root element, and any comments and processing instructions around it. */
    public static TreeElement document(List<Template> content) {
        var template =
                new ElementTemplate(DOCUMENT, List.of(), List.of(), content, ElementTemplate.NullRule.NONE, false);
        return new TreeElement(null, template, 0);
    }

    public XmlName name() {
        return template.name;
    }

    public boolean isDocument() {
        return parent() == null;
    }

    boolean isJoined() {
        return joined;
    }

    boolean isJustItsTemplate() {
        return content == null;
    }

    @Override
    public String value() {
        return textOf(content(), new StringBuilder()).toString();
    }

    /** Returns the attributes whose names pass a test. */
    public List<TreeLeaf.Attribute> attributes(Predicate<XmlName> test) {
        List<TreeLeaf.Attribute> found = new ArrayList<>(1);
        int count = template.attributes.length;
        for (int i = 0; i < count; i++) {
            ElementTemplate.Attribute attribute = template.attributes[i];
            CharSequence value = test.test(attribute.name()) ? attribute.value().text(row) : null;
            if (value != null) {
                found.add(new TreeLeaf.Attribute(this, i, attribute.name(), value.toString()));
            }
        }
        if (!joined && template.isNil(row) && test.test(DocumentWriter.XSI_NIL)) {
            found.add(new TreeLeaf.Attribute(this, count, DocumentWriter.XSI_NIL, "true"));
        }
        return found;
    }

    /** Returns the attributes that are IDs. */
    public List<TreeLeaf.Attribute> ids() {
        return attributes(name -> name.toString().equals("xml:id")
                || Stream.of(template.attributes)
                        .anyMatch(each -> each.isId() && each.name().means(name)));
    }

    /** Returns the namespaces in scope. */
    public List<TreeLeaf.Namespace> namespaces() {
        Map<String, String> uris = new TreeMap<>(Map.of("xml", XMLConstants.XML_NS_URI));
        for (TreeElement at = this; !at.isDocument(); at = requireNonNull(at.parent())) {
            uris.putIfAbsent(at.name().prefix(), at.name().namespace());
            Stream.of(at.template.declarations).forEach(each -> uris.putIfAbsent(each.prefix(), each.uri()));
            at.attributes(name -> !name.prefix().isEmpty())
                    .forEach(each ->
                            uris.putIfAbsent(each.name().prefix(), each.name().namespace()));
        }
        uris.remove("", "");
        List<TreeLeaf.Namespace> found = new ArrayList<>();
        uris.forEach((prefix, uri) -> found.add(new TreeLeaf.Namespace(this, found.size(), prefix, uri)));
        return found;
    }

    /** Returns the namespace that a child without a prefix has, unless it declares another. */
    public String defaultNamespace() {
        if (name().prefix().isEmpty()) {
            return name().namespace();
        }
        for (ElementTemplate.Declaration declaration : template.declarations) {
            if (declaration.prefix().isEmpty()) {
                return declaration.uri();
            }
        }
        return requireNonNull(parent()).defaultNamespace();
    }

    /** Returns all children, making nodes for those that have none yet. */
    public List<TreeNode> children() {
        if (!expanded) {
            replace(new RunExpander(this, null).of(content()));
            expanded = true;
        }
        @SuppressWarnings("unchecked") // No run is left.
        List<TreeNode> nodes = (List<TreeNode>) (List<?>) content();
        return nodes;
    }

    /** Returns the child elements whose names pass a test, making nodes only for runs that may hold one. */
    public List<TreeElement> elements(Predicate<XmlName> test) {
        if (!expanded) {
            replace(new RunExpander(this, test).of(content()));
        }
        List<TreeElement> found = new ArrayList<>();
        for (TreeContent child : content()) {
            if (child instanceof TreeElement element && test.test(element.name())) {
                found.add(element);
            }
        }
        return found;
    }

    /** Adds joined rows before or after everything else. */
    public void add(RowRun run, boolean first) {
        insert(first ? 0 : content().size(), List.of(run));
    }

    void insert(int position, List<? extends TreeContent> added) {
        List<TreeContent> all = new ArrayList<>(content());
        all.addAll(position, added);
        setContent(all);
    }

    void setContent(List<TreeContent> all) {
        replace(all);
        expanded = false;
        joined = true;
    }

    List<TreeContent> content() {
        if (content != null) {
            return content instanceof TreeContent only ? List.of(only) : Arrays.asList((TreeContent[]) content);
        }
        List<TreeContent> runs = new ArrayList<>(template.content.length);
        for (Template part : template.content) {
            runs.add(new RowRun(part, row));
        }
        return runs;
    }

    private void replace(List<TreeContent> all) {
        content = all.size() == 1 ? all.get(0) : all.toArray(new TreeContent[0]);
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i) instanceof TreeNode node) {
                node.index = i;
            }
        }
    }
}
