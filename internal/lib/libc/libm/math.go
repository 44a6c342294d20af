package libm

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/support/softfloat"
)

func mathH() guest.Library {
	functions := []guest.Function{
		unary("exp", exp, underflows),
		unary("exp2", exp2, underflows),
		unary("exp10", exp10, underflows, "__exp10", "__exp10f"),
		unary("expm1", expm1, standard),
		unary("log", log, positiveLongNaN),
		unary("log2", log2, positiveLongNaN),
		unary("log10", log10, positiveNaN),
		unary("log1p", log1p, standard),
		unary("sqrt", float.Sqrt, standard),
		unary("cbrt", cbrt, standard),
		binary("pow", pow, underflows),
		binary("hypot", hypot, standard, "_hypot", "_hypotf"),
		adapt2("__powidf2", powi).Also("__powisf2", "__powixf2", "__powitf2"),

		unary("sin", sin, standard),
		unary("cos", cos, standard),
		unary("tan", tan, standard),
		unary("asin", asin, positiveNaN),
		unary("acos", acos, positiveNaN),
		unary("atan", atan, standard),
		binary("atan2", atan2, underflows),
		family("sincos", sincos),
		guest.Function{Name: "__sincos_stret", Run: sincosStret}.Also("__sincosf_stret"),

		unary("sinh", sinh, standard),
		unary("cosh", cosh, standard),
		unary("tanh", tanh, standard),
		unary("asinh", asinh, standard),
		unary("acosh", acosh, standard),
		unary("atanh", atanh, standard),

		unary("erf", erf, standard),
		unary("erfc", erfc, underflows),
		unary("tgamma", tgamma, underflows|positiveNaN),
		adapt1("lgamma", lgammaWithSigngam, "gamma", "gammaf", "gammal"),
		adapt2("lgamma_r", lgammaWithSign).Also("lgammaf_r", "lgammal_r", "lgammaf128_r"),
		unary("j0", bessel(firstKind).ofOrder(0), standard),
		unary("j1", bessel(firstKind).ofOrder(1), underflows),
		family("jn", bessel(firstKind).ofAnyOrder),
		unary("y0", bessel(secondKind).ofOrder(0), positiveNaN),
		unary("y1", bessel(secondKind).ofOrder(1), positiveNaN),
		family("yn", bessel(secondKind).ofAnyOrder),

		unary("floor", rounding(softfloat.Down), silent),
		unary("ceil", rounding(softfloat.Up), silent),
		unary("trunc", rounding(softfloat.TowardZero), silent),
		unary("round", rounding(softfloat.NearestAway), silent),
		unary("roundeven", rounding(softfloat.NearestEven), silent),
		unary("rint", rounding(softfloat.NearestEven), silent),
		unary("nearbyint", rounding(softfloat.NearestEven), silent),
		adapt1("lround", toLong(softfloat.NearestAway)),
		adapt1("lrint", toLong(softfloat.NearestEven)),
		adapt1("llround", toLongLong(softfloat.NearestAway)),
		adapt1("llrint", toLongLong(softfloat.NearestEven)),

		binary("fmod", float.Mod, standard),
		binary("remainder", remainder, standard, "drem", "dremf", "dreml"),
		family("remquo", remquo),
		adapt2("modf", modf),
		adapt2("frexp", frexp),
		adapt2("ldexp", ldexp[int32]),
		adapt2("scalbn", ldexp[int32]),
		adapt2("scalbln", ldexp[int64]),
		unary("logb", logb, silent),
		adapt1("ilogb", ilogb),

		unary("fabs", float.Abs, silent),
		binary("copysign", float.CopySign, silent),
		binary("fdim", fdim, standard),
		binary("fmax", float.Max, silent),
		binary("fmin", float.Min, silent),
		binary("fmaximum_num", float.Max, silent),
		binary("fminimum_num", float.Min, silent),
		binary("fmaximum", propagatingNaN(float.Max), silent),
		binary("fminimum", propagatingNaN(float.Min), silent),
		family("fma", fma),
		family("nextafter", nexttoward),
		family("nexttoward", nexttoward),
		unary("nextup", nextup, silent),
		unary("nextdown", nextdown, silent),

		adapt1("__fpclassify", fpclassify, "__fpclassifyd", "_dclass", "_fdclass", "_ldclass"),
		adapt1("__isinf", isinf, "isinf", "isinff", "isinfl", "__isinfd"),
		predicate("__isnan", float.IsNaN, "isnan", "isnanf", "isnanl", "__isnand"),
		predicate("__finite", isFinite, "finite", "finitef", "finitel", "__isfinited", "__isfinitef", "__isfinitel"),
		predicate("__signbit", float.Signbit, "__signbitd", "_dsign", "_fdsign", "_ldsign"),
		predicate("__isnormal", float.IsNormal, "__isnormald"),
		predicate("__issignaling", isSignaling),
	}
	functions = append(functions, body(nan).named("nan")...)
	return guest.Library{Header: "math.h", Functions: functions, Variables: []*guest.Variable{signgam}}
}
