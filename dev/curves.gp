\\ Confirms the constants of the five groups with PARI/GP's own curve arithmetic.
\\
\\     gp -q -f dev/curves.gp < /dev/null
\\
\\ It prints each fact, and exits with 1 at the first that is false.

default(debugmem, 0);
default(parisizemax, "1G");

confirm(fact, holds) = if(holds, print("ok: ", fact), error("FALSE: ", fact));

\\ r is prime, and g is its least primitive root. `hints` spares gp the hard factors of r - 1.
confirm_order(name, r, g, hints) =
{
  addprimes(hints);
  my(factors = factor(r - 1), generates = h -> znorder(Mod(h, r), [r - 1, factors]) == r - 1);
  confirm(Str(name, ": r and the factors of r - 1 are prime"), isprime(r) && vecmin(isprime(factors[, 1])));
  confirm(Str(name, ": ", g, " is the least primitive root of r"), select(generates, [2..g]) == [g]);
}

\\ By Hasse's bound a point of prime order r leaves only one multiple of r for the curve's order.
confirm_curve(name, E, q, r, P) =
{
  confirm(Str(name, ": the generator is on the curve"), ellisoncurve(E, P));
  confirm(Str(name, ": the generator has order r"), P != [0] && ellmul(E, P, r) == [0]);
  confirm(Str(name, ": the curve has order 2r"), (q + 1 - 2*r)^2 <= 4*q && r^2 > 16*q);
}

\\ The lattice that splits a scalar into k0 + mu*k1.
confirm_split(name, r, mu, e, f) =
{
  confirm(Str(name, ": mu^2 = -1 modulo r"), Mod(mu, r)^2 == -1);
  confirm(Str(name, ": r = e^2 + f^2 and mu = e/f"), e^2 + f^2 == r && Mod(e, r) / f == mu);
}

\\ The point of y^2 + xy = x^3 + ax^2 + bx that has s = y + x^2 + ax + b.
from_xs(x, s, a, b) = [x, s + x^2 + a*x + b];

\\ "Faster Complete Formulas for the GLS254 Binary Curve", section 2.
gls254() =
{
  my(r = 2^253 + 0x3F1A47DEDC1A1DAD3CBDE37CF43A8CF5);
  my(mu = 0x17E6D0D00F54BC939F58BDDA363FE4991EEFADF1FAE163FC1B8487FC89A1F614);
  my(e = 0x3FFFFFFFFFFFFFFF639973CF3FA56696, f = 0x40000000000000009C668C30C05A9969);
  my(X = [0x657CB9F79AE29894B6412F20326B8675, 0x14C6F62CB2E3915E3932450FF66DD010]);
  my(S = [0x763522ADA04300F15FADCA04023DC896, 0x4F69A66A2381CA6D206E4C1E9E07345A]);

  \\ gp has no towers, so z and u are found as roots in its own GF(2^254).
  my(modulus = Mod(1, 2) * ('t^127 + 't^63 + 1), field = ffgen(2^254, 'w));
  confirm("gls254: z^127 + z^63 + 1 is irreducible", polisirreducible(modulus));
  my(z = ffgen(modulus, 'v));
  z = ffmap(ffembed(z, field), z);
  my(u = polrootsmod('t^2 + 't + 1, field)[1]);
  my(element = halves -> subst(Pol(binary(halves[1])) + u * Pol(binary(halves[2])), 'x, z));

  my(a = u, sqrt_b = 1 + z^27, b = sqrt_b^2, E = ellinit([1, a, 0, b, 0], field));
  my(x = sqrt_b * element(X), s = sqrt_b * element(S), phi = t -> t^(2^127));
  \\ An element is held as P + N, where P has order r and N = (0, 0) has order 2.
  my(N = [0, 0] * field, P = elladd(E, from_xs(x, s, a, b), N));
  my(zeta_P = elladd(E, from_xs(phi(x), phi(s) + (u + 1) * phi(x), a, b), N));

  confirm_order("gls254", r, 2, []);
  confirm("gls254: the generator's (x, s) fits its equation", s^2 + x*s == (x^2 + a*x + b)^2);
  confirm_curve("gls254", E, 2^254, r, P);
  confirm_split("gls254", r, mu, e, f);
  confirm("gls254: e + f = 2^127 - 1", e + f == 2^127 - 1);
  confirm("gls254: zeta multiplies by mu", ellmul(E, P, mu) == zeta_P);
}

\\ "Double-Odd Jacobi Quartic", section 3: the point of y^2 = x(x^2 + ax + b) for (e, u), doubled
\\ to lose its part of order 2.
doubled_from_eu(E, e, u) = my(x = (e + 1 - E.a2 * u^2) / (2 * u^2)); ellmul(E, [x, x / u], 2);

confirm_double_odd(name, E, r, e, u) =
{
  my(q = E.p, a = E.a2, b = E.a4, e2 = u -> (a^2 - 4*b) * u^4 - 2*a * u^2 + 1);
  confirm(Str(name, ": q is prime"), isprime(q));
  confirm(Str(name, ": neither b nor a^2 - 4b is a square"), !issquare(b) && !issquare(a^2 - 4*b));
  confirm(Str(name, ": the generator is on the quartic"), e^2 == e2(u));
  confirm(Str(name, ": no element has a smaller u"), !#select(v -> issquare(e2(v)), [1..u - 1]));
  confirm_curve(name, E, q, r, doubled_from_eu(E, Mod(e, q), Mod(u, q)));
}

\\ Whether q = 2^255 - m is prime, and y^2 = x(x^2 + b) has twice a prime order for b = 2 or -2.
suits_curve_e(m) =
{
  my(q = 2^255 - m);
  q % 8 == 5 && ispseudoprime(q) && #select(b -> ispseudoprime(ellcard(ellinit([b, 0], q)) \ 2), [2, -2]);
}

curve_e() =
{
  my(m = 18651, q = 2^255 - m, E = ellinit([0, 0, 0, -2, 0], q));
  my(r = 2^254 - 131528281291764213006042413802501683931);
  my(eta = 7656063742463026568679823572395325799027601838558345258426535816504372595438);
  my(mu = 23076176648693837106500022901799924463072024427516564762134831823525232195341);
  my(e = 3, u = 1, point = u -> doubled_from_eu(E, Mod(e, q), Mod(u, q)));

  confirm_order("curve e", r, 2, []);
  confirm_double_odd("curve e", E, r, e, u);
  confirm_split("curve e", r, mu, 0x1A509F7A53C2C6E62ACCF9DEC93F6111, 0x7D440C6AFFBB3A930B7A31305466F77E);
  confirm("curve e: eta is the even root of -1", Mod(eta, q)^2 == -1 && eta % 2 == 0);
  confirm("curve e: (e, eta u) is mu times (e, u)", ellmul(E, point(u), mu) == point(eta * u));
  confirm(Str("curve e: ", m, " is the first m that suits"), select(suits_curve_e, [1..m]) == [m]);
}

\\ The same for y^2 = x(x^2 - x + 1/2). `ellsea` gives up, with 0, at a small odd factor of the order.
suits_curve_s(m) =
{
  my(q = 2^255 - m);
  q % 8 == 3 && ispseudoprime(q) && ispseudoprime(ellsea(ellinit([0, -1, 0, 1/2, 0], q), 2) \ 2);
}

curve_s() =
{
  my(m = 3957, E = ellinit([0, -1, 0, 1/2, 0], 2^255 - m));
  my(r = 2^254 + 56904135270672826811114353017034461895);
  my(e = 6929650852805837546485348833751579670837850621479164143703164723313568683024, u = 3);

  confirm_order("curve s", r, 7, [11560663857389052266148261829]);
  confirm_double_odd("curve s", E, r, e, u);
  confirm(Str("curve s: ", m, " is the first m that suits"), select(suits_curve_s, [1..m]) == [m]);
}

\\ Left to itself, gp reports an error and still exits with 0. So would it after a syntax error above,
\\ but for the call of the function that is then missing.
iferr(gls254(); curve_e(); curve_s(), problem, print(problem); quit(1));
quit(0);
