//! Integers modulo the group's order.

use pyo3::exceptions::PyZeroDivisionError;
use pyo3::types::PyInt;
use zeroize::Zeroizing;

use super::prelude::*;
use super::{MODULE, Scalar};
use crate::errors::{error, refuse_pickle, wrong_type};
use crate::memory::ensure;
use crate::secret::Depth;

/// A `Scalar`, or an `int` modulo the order. It is the object, so that moving it copies no secret.
pub struct Operand<'py>(Bound<'py, PyAny>);

// An operator takes any error from here for a wrong type, so the conversion comes later.
impl<'py> FromPyObject<'_, 'py> for Operand<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !object.is_instance_of::<Scalar>() && !object.is_instance_of::<PyInt>() {
            return Err(wrong_type(format_args!("a {MODULE}.Scalar or an int"), &object));
        }
        Ok(Self(object.to_owned()))
    }
}

impl Operand<'_> {
    /// A copy, for work that wipes its stack.
    pub fn value(&self) -> PyResult<scheme::Scalar> {
        if let Ok(scalar) = self.0.cast::<Scalar>() {
            return Ok(scalar.get().value());
        }
        ensure(0)?;
        let len = self.0.call_method0("bit_length")?.extract::<usize>()?.div_ceil(8);
        let magnitude = self.0.abs()?.call_method1("to_bytes", (len, "little"))?;
        let magnitude = scheme::Scalar::reduce(&magnitude.extract::<Bytes<'_>>()?);
        Ok(if self.0.lt(0)? { -magnitude } else { magnitude })
    }
}

impl Scalar {
    pub fn of(make: impl FnOnce() -> PyResult<scheme::Scalar>) -> PyResult<Self> {
        Secret::new(|| make().map(Zeroizing::new)).map(Self)
    }

    fn value(&self) -> scheme::Scalar {
        **self.0
    }
}

fn inverse(scalar: scheme::Scalar) -> PyResult<scheme::Scalar> {
    scalar.invert().into_option().ok_or_else(|| error::<PyZeroDivisionError>("zero has no inverse"))
}

#[pymethods]
impl Scalar {
    #[new]
    fn new(value: Operand<'_>) -> PyResult<Self> {
        Self::of(|| value.value())
    }

    /// A uniform scalar, from the system's random source.
    #[staticmethod]
    fn random() -> PyResult<Self> {
        Self::of(|| {
            let mut bytes = [0; 64];
            getrandom::fill(&mut bytes).map_err(|_| raise(curtsig::Error::Randomness))?;
            Ok(scheme::Scalar::reduce(&bytes))
        })
    }

    /// Decodes 32 little-endian bytes. Raises ValueError unless they are below ORDER.
    #[staticmethod]
    fn from_bytes(data: Buffer<'_>) -> PyResult<Self> {
        Self::of(|| decode("a scalar", data))
    }

    /// A little-endian integer of any length, modulo ORDER.
    #[staticmethod]
    fn reduce(data: Bytes<'_>) -> PyResult<Self> {
        Self::of(|| Ok(data.read(scheme::Scalar::reduce)))
    }

    /// Hashes a message to a scalar.
    #[staticmethod]
    fn hash(message: Bytes<'_>) -> PyResult<Self> {
        Self::of(|| Ok(message.read(scheme::Scalar::hash)))
    }

    /// The integer below ORDER, in 32 little-endian bytes.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        secret::export(py, || Ok(self.0.to_bytes()))
    }

    /// 1 / self. Raises ZeroDivisionError for zero.
    fn invert(&self) -> PyResult<Self> {
        Self::of(|| inverse(self.value()))
    }

    fn __add__(&self, other: Operand<'_>) -> PyResult<Self> {
        Self::of(|| Ok(self.value() + other.value()?))
    }

    fn __radd__(&self, other: Operand<'_>) -> PyResult<Self> {
        self.__add__(other)
    }

    fn __sub__(&self, other: Operand<'_>) -> PyResult<Self> {
        Self::of(|| Ok(self.value() - other.value()?))
    }

    fn __rsub__(&self, other: Operand<'_>) -> PyResult<Self> {
        Self::of(|| Ok(other.value()? - self.value()))
    }

    fn __mul__(&self, other: Operand<'_>) -> PyResult<Self> {
        Self::of(|| Ok(self.value() * other.value()?))
    }

    fn __rmul__(&self, other: Operand<'_>) -> PyResult<Self> {
        self.__mul__(other)
    }

    fn __truediv__(&self, other: Operand<'_>) -> PyResult<Self> {
        Self::of(|| Ok(self.value() * inverse(other.value()?)?))
    }

    fn __rtruediv__(&self, other: Operand<'_>) -> PyResult<Self> {
        Self::of(|| Ok(other.value()? * inverse(self.value())?))
    }

    fn __neg__(&self) -> PyResult<Self> {
        Self::of(|| Ok(-self.value()))
    }

    fn __eq__(&self, other: Operand<'_>) -> PyResult<bool> {
        Depth::Shallow.wipe_after(|| Ok(self.value() == other.value()?))
    }

    fn __bool__(&self) -> bool {
        Depth::Shallow.wipe_after(|| self.value() != scheme::Scalar::ZERO)
    }

    pub fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        ensure(0)?;
        py.get_type::<PyInt>().call_method1("from_bytes", (self.to_bytes(py)?, "little"))
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<Text<String>> {
        secret::repr(this)
    }

    fn __reduce__(&self) -> PyResult<()> {
        refuse_pickle()
    }
}
