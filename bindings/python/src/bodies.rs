//! Adding, reading, changing and removing bodies.

use jostle_collide::{BodyId, Groups, Vec2};
use jostle_collide_common::ids;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::check::{Any, Keywords, Options, argument};
use crate::errors::{OrRaise, stale};
use crate::results::{Area, Point, point, rect};
use crate::world::{Inner, World};
use crate::{options, shapes};

pub(crate) fn body_id(body: &Any) -> PyResult<BodyId> {
    argument("body", body).body()
}

fn ignore_flag(ignore: &Any) -> PyResult<bool> {
    argument("ignore", ignore).flag()
}

#[pymethods]
impl World {
    /// Adds a body. It may overlap things: it can then leave them, and never gets deeper.
    #[pyo3(signature = (**options))]
    fn add_body(&mut self, options: Option<&Keywords>) -> PyResult<u64> {
        let options = &Options::keywords(options, options::BODY)?;
        self.add(options, |world, names| world.add_body(options::body(options, names)?).or_raise())
    }

    /// Adds a sensor that a body carries, such as a sword. Its hitbox is measured from the carrier's position.
    #[pyo3(signature = (carrier, **options))]
    fn attach(&mut self, carrier: &Any, options: Option<&Keywords>) -> PyResult<u64> {
        let carrier = argument("carrier", carrier).body()?;
        let options = &Options::keywords(options, options::BODY)?;
        self.add(options, |world, names| {
            world.attach(carrier, options::body(options, names)?).or_raise()
        })
    }

    /// Removes a body, with the sensors that it carries. The next move or step reports its exits.
    fn remove_body(&mut self, body: &Any) -> PyResult<()> {
        let body = body_id(body)?;
        self.inner.attached(body).for_each(|sensor| self.labels.retire(sensor));
        self.remove(body)
    }

    /// All bodies, attached ones too.
    fn bodies(&self) -> Vec<u64> {
        self.inner.bodies().map(ids::number).collect()
    }

    /// The sensors that a body carries.
    fn attached(&self, body: &Any) -> PyResult<Vec<u64>> {
        let sensors = self.inner.attached(self.present(body_id(body)?)?);
        let mut sensors: Vec<_> = sensors.map(ids::number).collect();
        sensors.sort_unstable();
        Ok(sensors)
    }

    /// The top left corner of a body's box, or the centre of its circle.
    fn position(&self, body: &Any) -> PyResult<Point> {
        self.get(body, Inner::position).map(point)
    }

    /// Puts a body somewhere else, whatever is there or in between.
    fn teleport(&mut self, body: &Any, position: &Any) -> PyResult<()> {
        self.inner.teleport(body_id(body)?, argument("position", position).vector()?).or_raise()
    }

    /// How far each step moves a body. A bounce turns it round, and no other hit changes it.
    fn velocity(&self, body: &Any) -> PyResult<Point> {
        self.get(body, Inner::velocity).map(point)
    }

    /// Sets how far each step moves a body.
    fn set_velocity(&mut self, body: &Any, velocity: &Any) -> PyResult<()> {
        self.inner.set_velocity(body_id(body)?, argument("velocity", velocity).vector()?).or_raise()
    }

    /// A body's box or circle, where it is now.
    fn hitbox<'py>(&self, body: &Any<'py>) -> PyResult<Bound<'py, PyDict>> {
        shapes::to_dict(body.py(), &self.get(body, Inner::hitbox)?.into(), Vec2::ZERO)
    }

    /// The box round a body: (x, y, width, height).
    fn bounds(&self, body: &Any) -> PyResult<Area> {
        self.get(body, Inner::bounds).map(rect)
    }

    /// Gives a body another shape, size and place. That of a sensor is measured from its carrier.
    #[pyo3(signature = (body, **hitbox))]
    fn set_hitbox(&mut self, body: &Any, hitbox: Option<&Keywords>) -> PyResult<()> {
        let hitbox = shapes::hitbox(&Options::keywords(hitbox, &[shapes::HITBOX])?)?;
        self.inner.set_hitbox(body_id(body)?, hitbox).or_raise()
    }

    /// The groups that a body is in.
    fn groups(&self, body: &Any) -> PyResult<Vec<&str>> {
        Ok(self.labels.groups.of(self.get(body, Inner::groups)?))
    }

    /// Sets the groups that a body is in.
    fn set_groups(&mut self, body: &Any, groups: &Any) -> PyResult<()> {
        self.change(|world, names| {
            world.set_groups(body_id(body)?, names.add(&argument("groups", groups))?).or_raise()
        })
    }

    /// Sets a body's response to some groups, or with none given, to all.
    #[pyo3(signature = (body, response, against = None))]
    fn set_response(&mut self, body: &Any, response: &Any, against: Option<&Any>) -> PyResult<()> {
        let (body, response) = (body_id(body)?, argument("response", response).response()?);
        self.change(|world, names| {
            let groups =
                against.map_or(Ok(Groups::ALL), |it| names.add(&argument("against", it)))?;
            world.set_response(body, groups, response).or_raise()
        })
    }

    /// Changes the option `mass`.
    fn set_mass(&mut self, body: &Any, mass: &Any) -> PyResult<()> {
        self.inner.set_mass(body_id(body)?, argument("mass", mass).mass()?).or_raise()
    }

    /// Changes the option `nudge`.
    fn set_nudge(&mut self, body: &Any, pixels: &Any) -> PyResult<()> {
        self.inner.set_nudge(body_id(body)?, argument("nudge", pixels).pixels()?).or_raise()
    }

    /// Changes the option `soft`.
    fn set_soft(&mut self, body: &Any, pixels: &Any) -> PyResult<()> {
        self.inner.set_soft(body_id(body)?, argument("soft", pixels).pixels()?).or_raise()
    }

    /// Changes the option `queues`.
    fn set_queues(&mut self, body: &Any, queues: &Any) -> PyResult<()> {
        self.inner.set_queues(body_id(body)?, argument("queues", queues).flag()?).or_raise()
    }

    /// Changes the option `carries`. With `False`, the body is a floor no longer.
    fn set_carries(&mut self, body: &Any, carries: &Any) -> PyResult<()> {
        self.change(|world, names| {
            world
                .set_carries(body_id(body)?, names.riders(&argument("carries", carries))?)
                .or_raise()
        })
    }

    /// Changes the option `drift`.
    fn set_drift(&mut self, body: &Any, drift: &Any) -> PyResult<()> {
        self.inner.set_drift(body_id(body)?, argument("drift", drift).vector()?).or_raise()
    }

    /// Whether a body is switched on.
    fn is_active(&self, body: &Any) -> PyResult<bool> {
        Ok(self.inner.is_active(self.present(body_id(body)?)?))
    }

    /// Switches a body on or off. While it is off, steps do not move it, and nothing meets or finds it.
    fn set_active(&mut self, body: &Any, active: &Any) -> PyResult<()> {
        self.inner.set_active(body_id(body)?, argument("active", active).flag()?).or_raise()
    }

    /// Makes two bodies ignore each other, or no longer: a shot and its shooter, say.
    #[pyo3(signature = (body, other, ignore = true))]
    fn ignore_pair(
        &mut self,
        body: &Any,
        other: &Any,
        #[pyo3(from_py_with = ignore_flag)] ignore: bool,
    ) -> PyResult<()> {
        self.inner.ignore_pair(body_id(body)?, argument("other", other).body()?, ignore).or_raise()
    }
}

impl World {
    fn get<T>(&self, body: &Any, get: fn(&Inner, BodyId) -> Option<T>) -> PyResult<T> {
        let body = body_id(body)?;
        get(&self.inner, body).ok_or_else(|| stale(body))
    }
}
