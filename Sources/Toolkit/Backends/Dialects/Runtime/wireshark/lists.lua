-- Each way in which a binary list can end. A filler may stand before and after any element.
local wire = ...

local Reader = wire.class("Reader")

function Reader:carried(cell) return self.left.cells[cell] end

function Reader:carry(cell, value) self.left.cells[cell] = value end

function Reader:pack() self.left.is_packed = true end

function Reader:continue_list() self.left.continues = true end

function Reader:list(filler, element, is_over)
  local outer, elements = self.left, {}
  self:skip_filler(filler)
  self.left = {bit = 0, cells = outer.continues and outer.cells or {}}
  while not is_over(#elements) do
    elements[#elements + 1] = wire.element(self, #elements, element)
    self:skip_filler(filler)
  end
  if self.left.bit > 0 then self.offset = self.offset + 1 end
  self.left, outer.continues = outer, false
  return elements
end

function Reader:list_to_end(filler, element)
  return self:list(filler, element, function() return self.offset == self.stop end)
end

function Reader:list_of_count(count, filler, element)
  return self:list(filler, element, function(read) return read >= count end)
end

function Reader:list_before(mark, filler, element)
  return self:list(filler, element, function() return (self:peek(self.offset) or mark) == mark end)
end

function Reader:list_through(mark, filler, element)
  local elements = self:list_before(mark, filler, element)
  self:skip(1)
  return elements
end

function Reader:list_of_bits(width, filler, element)
  return self:list(filler, element, function() return 8 * self:remaining() - self.left.bit < width end)
end

--- Leaves out each element that is invalid, with a warning.
function Reader:lenient_list(step_over, filler, element)
  local elements = {}
  self:skip_filler(filler)
  while self.offset < self.stop do
    local before, undo = {self.offset, self.stop, self.depth, self.left, self.is_measured}, wire.checkpoint()
    local value, fault = wire.attempt(wire.element, self, #elements, element)
    if fault then
      undo()
      self.offset, self.stop, self.depth, self.left, self.is_measured = table.unpack(before, 1, 5)
      wire.element(self, #elements, step_over)
      wire.warn(self, fault)
    end
    elements[#elements + 1] = value
    self:skip_filler(filler)
  end
  return elements
end

--- Confines reading to the elements before one that the limit cuts short.
function Reader:narrow_to_whole_elements(filler, step_over)
  local start, cut = self.offset, 0
  local _, fault = wire.attempt(function()
    while self.offset < self.stop do
      cut = self:remaining()
      step_over()
      self:skip_filler(filler)
    end
  end)
  self.offset = start
  -- Any other fault is for the list to report.
  return self:narrow_leaving(fault and (fault.code == "truncated" or fault.code == "length-mismatch") and cut or 0)
end
