package percap.solver;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;
import percap.proof.Problem;

/** Separability by ojAlgo, in formulations that share nothing with percap's. */
public final class ReferenceSolver {
  /** ojAlgo's answers are good to about this; anything smaller is taken for a tie. */
  private static final double RESOLUTION = 1e-7;

  static {
    System.setProperty("shut.up.ojAlgo", "true");
  }

  private ReferenceSolver() {}

  public static boolean isSeparable(Problem problem) {
    if (!(boxMargin(problem) > RESOLUTION)) {
      return false;
    }
    return problem.kappa() == 0 || margin(problem) > problem.kappa() + RESOLUTION;
  }

  /** The LP: maximise t subject to fields >= t and |w_j| <= 1. */
  private static double boxMargin(Problem problem) {
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    Variable least = model.addVariable().lower(0).upper(1).weight(1);
    Variable[] weights = weights(model, problem);
    for (int j = 0; j < problem.patterns().dimension(); j++) {
      weights[j].lower(-1).upper(1);
    }
    for (int i = 0; i < problem.count(); i++) {
      field(model, problem, weights, i).set(least, -1).lower(0);
    }
    return optimum(model.maximise());
  }

  /** The QP: minimise |w|^2 subject to fields >= 1. */
  private static double margin(Problem problem) {
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    Variable[] weights = weights(model, problem);
    Expression norm = model.addExpression().weight(1);
    for (int j = 0; j < problem.patterns().dimension(); j++) {
      norm.set(weights[j], weights[j], 1);
    }
    // ojAlgo's active-set method cycles on repeated rows, so each row goes in once.
    Set<List<Double>> seen = new HashSet<>();
    for (int i = 0; i < problem.count(); i++) {
      if (seen.add(
          Arrays.stream(row(problem, i), 0, weights.length).map(x -> x + 0.0).boxed().toList())) {
        field(model, problem, weights, i).lower(1);
      }
    }
    model.options.iterations_abort = 2000;
    return 1 / Math.sqrt(Math.max(0, optimum(model.minimise())));
  }

  private static Variable[] weights(ExpressionsBasedModel model, Problem problem) {
    Variable[] weights = new Variable[problem.patterns().dimension() + (problem.bias() ? 1 : 0)];
    for (int j = 0; j < weights.length; j++) {
      weights[j] = model.addVariable();
    }
    return weights;
  }

  private static Expression field(
      ExpressionsBasedModel model, Problem problem, Variable[] weights, int i) {
    double[] row = row(problem, i);
    Expression field = model.addExpression();
    for (int j = 0; j < weights.length; j++) {
      field.set(weights[j], row[j]);
    }
    return field;
  }

  private static double optimum(Optimisation.Result result) {
    if (!result.getState().isOptimal()) {
      throw new AssertionError("ojAlgo ended in the state " + result.getState());
    }
    return result.getValue();
  }

  private static double[] row(Problem problem, int i) {
    double[] row = new double[problem.patterns().dimension() + 1];
    problem.patterns().row(i, row);
    row[row.length - 1] = problem.patterns().label(i);
    return row;
  }
}
