package dev.espalier.acceptance.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

class JavadocTest {
    private static final Pattern PUBLISHED =
            Pattern.compile("(integrations/)?xml-\\w+/src/main/java/(?!.*/internal/).*\\.java");

    private final List<String> documented = new ArrayList<>();
    private final List<String> undocumented = new ArrayList<>();

    @Test
    void everyPublicTypeHasJavadoc() throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8);
                Stream<Path> all = Files.walk(Page.HOME)) {
            var sources = files.getJavaFileObjectsFromPaths(
                    all.filter(JavadocTest::isPublished).toList());
            JavacTask task = (JavacTask) compiler.getTask(null, files, null, List.of("-proc:none"), null, sources);
            for (CompilationUnitTree unit : task.parse()) {
                visit(Trees.instance(task), new TreePath(unit), unit.getTypeDecls(), unit.getPackageName() + ".");
            }
        }
        assertThat(documented).contains("dev.espalier.parse.Flattener", "dev.espalier.build.Mapping.Section");
        assertThat(undocumented).isEmpty();
    }

    private void visit(Trees trees, TreePath parent, List<? extends Tree> members, String prefix) {
        boolean implied = parent.getLeaf().getKind() == Tree.Kind.INTERFACE;
        for (Tree member : members) {
            if (member instanceof ClassTree type
                    && (implied || type.getModifiers().getFlags().contains(Modifier.PUBLIC))) {
                TreePath path = new TreePath(parent, type);
                String name = prefix + type.getSimpleName();
                (trees.getDocComment(path) == null ? undocumented : documented).add(name);
                visit(trees, path, type.getMembers(), name + ".");
            }
        }
    }

    private static boolean isPublished(Path file) {
        String name = Page.HOME.relativize(file).toString().replace(File.separatorChar, '/');
        return PUBLISHED.matcher(name).matches();
    }
}
