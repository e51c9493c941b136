package cnsc.guard;

import static java.util.stream.Collectors.joining;

import com.tngtech.archunit.core.domain.JavaClass;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The public types and their members, one fact a line. */
final class JavaApi {
  private static final String PUBLIC_PACKAGES = "cnsc|cnsc\\.(sketch|elki|spark)|weka\\..+";
  private static final Set<String> OURS =
      Project.MODULE_OF.keySet().stream().map(JavaClass::getName).collect(Collectors.toSet());

  private JavaApi() {}

  static List<Class<?>> types() {
    return Project.MODULE_OF.keySet().stream()
        .filter(type -> type.getPackageName().matches(PUBLIC_PACKAGES))
        .<Class<?>>map(JavaClass::reflect)
        .filter(JavaApi::visible)
        .toList();
  }

  /** What a release promises. What libraries declare is left out, since their versions vary. */
  static Stream<String> promised() {
    return types().stream()
        .flatMap(
            type ->
                facts(
                    type,
                    owner -> OURS.contains(owner.getName()),
                    member ->
                        Modifier.isPublic(member.getModifiers()) || forSubclasses(type, member)))
        .filter(fact -> !fact.contains("cnsc.internal.") && !fact.contains(" optionTexts()"));
  }

  /** All that keeps a promise: a member may be inherited from anywhere, or have become public. */
  static Stream<String> offered() {
    return types().stream()
        .flatMap(type -> facts(type, owner -> true, member -> true))
        .flatMap(fact -> Stream.of(fact, fact.replace(": public ", ": protected ")));
  }

  private static Stream<String> facts(
      Class<?> type, Predicate<Class<?>> owners, Predicate<Member> wanted) {
    List<Class<?>> lineage = lineage(type).filter(owners).toList();
    Stream<String> supertypes =
        lineage.stream()
            .flatMap(JavaApi::parents)
            .filter(parent -> parent != Object.class && visible(parent))
            .map(parent -> "is a " + parent.getName());
    Stream<String> members =
        Stream.concat(
                Stream.of(type.getDeclaredConstructors()),
                lineage.stream().flatMap(owner -> passedOn(owner, type)))
            .filter(member -> visible(member.getModifiers()) && !member.isSynthetic())
            .filter(wanted)
            .map(JavaApi::signature);
    return Stream.of(kind(type), supertypes, members)
        .flatMap(facts -> facts)
        .map(fact -> type.getName() + ": " + fact);
  }

  private static Stream<String> kind(Class<?> type) {
    String kind = modifiers(type.getModifiers()) + (type.isInterface() ? " interface" : " class");
    return extensible(type) ? Stream.of(kind, "can be extended") : Stream.of(kind);
  }

  /** The fields and methods that a type has from itself or from one of its supertypes. */
  private static Stream<Member> passedOn(Class<?> owner, Class<?> type) {
    boolean keepsStatics = owner.isInterface() && owner != type;
    return Stream.concat(
        Stream.of(owner.getDeclaredFields()),
        Stream.of(owner.getDeclaredMethods())
            .filter(method -> !(keepsStatics && Modifier.isStatic(method.getModifiers()))));
  }

  private static String signature(Member member) {
    String start = modifiers(member.getModifiers()) + " ";
    if (member instanceof Field field) {
      return start + field.getGenericType().getTypeName() + " " + field.getName();
    }
    Executable code = (Executable) member;
    String name =
        code instanceof Method method
            ? method.getGenericReturnType().getTypeName() + " " + method.getName()
            : "new";
    String parameters = names(code.getGenericParameterTypes());
    String thrown = names(code.getGenericExceptionTypes());
    return "%s%s(%s)%s"
        .formatted(
            start,
            name,
            code.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters,
            thrown.isEmpty() ? "" : " throws " + thrown);
  }

  private static String names(Type[] types) {
    return Stream.of(types).map(Type::getTypeName).collect(joining(", "));
  }

  private static String modifiers(int all) {
    return Modifier.toString(all & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC));
  }

  private static Stream<Class<?>> lineage(Class<?> type) {
    return Stream.concat(Stream.of(type), parents(type).flatMap(JavaApi::lineage));
  }

  private static Stream<Class<?>> parents(Class<?> type) {
    return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()));
  }

  /** Whether a protected member is meant for users' subclasses, and not only for ours. */
  private static boolean forSubclasses(Class<?> type, Member member) {
    return extensible(type) && member.getDeclaringClass().getPackageName().matches(PUBLIC_PACKAGES);
  }

  private static boolean extensible(Class<?> type) {
    return !Modifier.isFinal(type.getModifiers()) && !type.isSealed() && !type.isEnum();
  }

  private static boolean visible(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    return visible(type.getModifiers()) && (outer == null || visible(outer));
  }

  private static boolean visible(int modifiers) {
    return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
  }
}
