package dev.coyield.processor;

import com.google.auto.service.AutoService;
import dev.coyield.processor.check.SaveableCheck;
import dev.coyield.processor.check.SignatureCheck;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Claims coyield's annotations, and does nothing else. {@link CoroutineProcessor} has to see every
 * file, so it could only claim those of other processors along with them.
 *
 * <p>The compiler asks processors in the order of their names in the jar, so this one comes second.
 */
@AutoService(Processor.class)
public final class OwnAnnotations extends AbstractProcessor {
  private static final Set<String> NAMES =
      Set.of(SignatureCheck.ANNOTATION, SaveableCheck.ANNOTATION);

  /** Called by the compiler. */
  public OwnAnnotations() {}

  static boolean has(TypeElement annotation) {
    return NAMES.contains(annotation.getQualifiedName().toString());
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return NAMES;
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  @SuppressWarnings("DoNotClaimAnnotations") // An unclaimed one fails -Xlint:processing -Werror.
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    return true;
  }
}
