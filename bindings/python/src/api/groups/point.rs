//! Elements of the group.

use super::prelude::*;
use super::scalar::Operand;
use super::{Point, Scalar, prehash};
use crate::errors::exact;
use crate::memory;
use crate::public::{Reduced, hash, reduce, repr};
use crate::secret::Depth;

#[pymethods]
impl Point {
    #[classattr]
    const IDENTITY: Self = Self(scheme::Point::IDENTITY);

    #[classattr]
    const GENERATOR: Self = Self(scheme::Point::GENERATOR);

    /// Decodes the 32 bytes of `to_bytes`. Raises ValueError for any others.
    #[classmethod]
    fn from_bytes(_: &Bound<'_, PyType>, data: Buffer<'_>) -> PyResult<Self> {
        decode("a point", data).map(Self)
    }

    /// k * GENERATOR, several times as fast.
    #[staticmethod]
    fn mul_base(k: Operand<'_>) -> PyResult<Self> {
        Depth::Deep.wipe_after(|| Ok(Self(scheme::Point::mul_base(&k.value()?))))
    }

    /// Hashes a message to an element that looks uniform, and whose logarithm nobody knows.
    #[staticmethod]
    fn hash(message: Bytes<'_>) -> PyResult<Self> {
        message.read_private(scheme::Point::hash).map(Self)
    }

    /// As `hash`, for the digest of a message.
    #[staticmethod]
    fn hash_prehashed(hash_name: &str, digest: Buffer<'_>) -> PyResult<Self> {
        scheme::Point::hash_prehashed(&prehash(hash_name, digest)?).map(Self).map_err(raise)
    }

    /// From 64 uniform bytes, a uniform element whose logarithm nobody knows.
    #[staticmethod]
    fn from_uniform_bytes(data: Buffer<'_>) -> PyResult<Self> {
        Ok(Self(scheme::Point::from_uniform_bytes(&exact("the input", data)?)))
    }

    /// The sum of k * P over all pairs (k, P), faster than one by one.
    #[staticmethod]
    fn multiscalar_mul(pairs: &Bound<'_, PyAny>) -> PyResult<Self> {
        let read = |pair: PyResult<Bound<'_, PyAny>>| {
            let (k, point): (Operand<'_>, Bound<'_, Self>) = pair?.extract()?;
            pairs.py().check_signals()?;
            Ok((Scalar::of(|| k.value())?, point.unbind()))
        };
        let terms = memory::collect(pairs.try_iter()?.map(read))?;
        let each = terms.iter().map(|(k, point)| (&**k.0, &point.get().0));
        let sum = || Depth::Sums.wipe_after(|| scheme::Point::multiscalar_mul(each));
        Ok(Self(pairs.py().detach(sum)))
    }

    /// The element's one encoding.
    fn to_bytes(&self) -> Encoded {
        Binary(self.0.to_bytes())
    }

    fn __add__(&self, other: &Self) -> Self {
        Self(self.0 + other.0)
    }

    fn __sub__(&self, other: &Self) -> Self {
        Self(self.0 - other.0)
    }

    fn __mul__(&self, k: Operand<'_>) -> PyResult<Self> {
        Depth::Deep.wipe_after(|| Ok(Self(self.0 * k.value()?)))
    }

    fn __rmul__(&self, k: Operand<'_>) -> PyResult<Self> {
        self.__mul__(k)
    }

    fn __neg__(&self) -> Self {
        Self(-self.0)
    }

    fn __bytes__(&self) -> Encoded {
        self.to_bytes()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        hash(py, self.to_bytes())
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<Text<String>> {
        repr(this, this.get().to_bytes())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        reduce(this, this.get().to_bytes())
    }
}
